import { canonicalJson, copy, messageOf, quote, sameJson, whyNotPlain } from "@turnlog/base";
import { type Game, type Random, type Simulation, simulateFrom, type Tagged } from "@turnlog/engine";
import { lensOf, Referee, Stream } from "@turnlog/engine/internal";
import { isKitState } from "@turnlog/kit/internal";
import { type InspectionContext, seatsAmong } from "../inspect/context.ts";
import type { ScriptedMove } from "../script.ts";
import { type Law, Violation } from "./laws.ts";
import { assertInvariants, assertStanding, stuck } from "./standing.ts";
import { firstDifference } from "./tree.ts";

const STEPS_PLAYED_ON = 8;
const WORLDS_PER_QUESTION = 3;

/** A state of its own that the game imagines from what a seat sees of `state`. The game must have `imagine`. */
export function imagineFrom(game: Game, state: object, seat: number, random: Random): object {
  const imagined = game.imagine?.(copy<object>(lensOf(game, seat).state(state)), seat, random);
  const reason = whyNotPlain(imagined, "state");
  if (imagined === undefined || reason) throw new Violation("imagine", `Imagined for seat ${seat}, ${reason}.`);
  return copy<object>(imagined);
}

/** An imagined state gives the seat the same view and legal commands as the match does, and keeps the invariants. */
export function assertPossible({ trial, game }: InspectionContext, seat: number, imagined: Simulation): void {
  const difference = firstDifference(lensOf(game, seat).state(trial.state), imagined.view(seat), ["view"]);
  if (difference) {
    const { path, left, right } = difference;
    throw new Violation("imagine", `For seat ${seat}, ${path} is ${left}, but ${right} in the imagined state.`);
  }
  try {
    assertInvariants(game, imagined.state);
  } catch (error) {
    const how = differenceFrom(trial.state, imagined.state);
    const { cause, subject } = causeOf(error);
    // If the match itself has broken that invariant, it may be no fault of `imagine`.
    const isExplained = trial.flagged.some(({ law }) => law === subject);
    throw new Violation("imagine", `Seat ${seat} imagines an impossible state: ${messageOf(error)}${how}`, {
      cause,
      subject: isExplained ? subject : undefined,
    });
  }
  const odd = trial.active.includes(seat) && oddCommand(trial.legal(seat), imagined.legal(seat));
  if (!odd) return;
  const where = odd.isInFirst ? "in the match, but not in the imagined state" : "in the imagined state only";
  const why = "Either its legal commands tell it a secret, or imagine forgets something that it knows.";
  throw new Violation("imagine", `${odd.command} is legal for seat ${seat} ${where}. ${why}`);
}

/** A command that is in only one of two lists, as JSON. Their order does not count. */
export function oddCommand(
  first: readonly Tagged[],
  second: readonly Tagged[],
): { command: string; isInFirst: boolean } | undefined {
  if (sameJson(first, second)) return undefined;
  const [left, right] = [first, second].map((list) => new Set(list.map(canonicalJson)));
  const command = [...left, ...right].find((text) => left.has(text) !== right.has(text));
  return command === undefined ? undefined : { command, isInFirst: left.has(command) };
}

/** A search plays on from imagined states, so they must not lead to a throw, a dead end or a broken invariant. */
export function assertImaginedPlaysOn(
  { trial, game, viewers, random, flag }: InspectionContext,
  steps = STEPS_PLAYED_ON,
): void {
  for (const seat of trial.outcome ? [] : seatsAmong(viewers)) {
    const imagined = imagineFrom(game, trial.state, seat, random);
    const moves: ScriptedMove[] = [];
    try {
      playOn(game, simulateFrom(game, imagined, random), trial.players, random, moves, steps);
    } catch (error) {
      flag(cannotBePlayedOn(`Seat ${seat}`, trial.state, imagined, moves, error));
    }
  }
}

/** Each seat that is asked must have an answer in the worlds that the others imagine. */
export function assertImaginedCanAnswer(context: InspectionContext): void {
  for (let world = 0; world < WORLDS_PER_QUESTION; world++) assertImaginedPlaysOn(context, context.trial.active.length);
}

/** Random play seldom takes the one move that trips over a wrong guess, such as accepting a trade. A match just has. */
export function assertImaginedTakesStep({ trial, game, viewers, past, random, flag }: InspectionContext): void {
  const move = trial.moves.at(-1);
  if (!move) return;
  const before = past.at(trial.steps.length - 1);
  for (const seat of seatsAmong(viewers)) {
    const imagined = imagineFrom(game, before, seat, random);
    try {
      const referee = new Referee(game, trial.players, copy<object>(imagined), new Stream(String(random.float())));
      if (!referee.judge(move.player, move.command).ok) continue;
      referee.working.apply(move.player, copy<Tagged>(move.command));
      assertInvariants(game, referee.working.state);
    } catch (error) {
      flag(cannotBePlayedOn(`Before this step, seat ${seat}`, before, imagined, [move], error));
    }
  }
}

/** It fails the check only at the end, so that a real match gets its chance to show the same fault. */
function cannotBePlayedOn(
  who: string,
  real: object,
  imagined: object,
  moves: readonly ScriptedMove[],
  error: unknown,
): Violation {
  const lines = [
    `${who} imagines a state that cannot be played on.${differenceFrom(real, imagined)}`,
    ...moves.map(({ player, command }) => `  seat ${player}: ${quote(command)}`),
    messageOf(error),
    "Either that state is impossible, or the rules have a fault that no real match met.",
    ...(isKitState(real)
      ? ["If the seat knows where a hidden card lies, say so with card.heldIn(…), or in the pool's allows or guess."]
      : []),
  ];
  return new Violation("imagine", lines.join("\n"), causeOf(error));
}

function playOn(
  game: Game,
  simulation: Simulation,
  players: number,
  random: Random,
  moves: ScriptedMove[],
  steps: number,
): void {
  for (;;) {
    assertInvariants(game, simulation.state);
    assertStanding(simulation, players);
    if (simulation.outcome || moves.length === steps) return;
    const choices = simulation.active.flatMap((player) =>
      simulation.legal(player).map((command) => ({ player, command })),
    );
    // The kit lists an example of every type that can be sent.
    if (choices.length === 0 && game.unlisted?.length && !isKitState(simulation.state)) return;
    if (choices.length === 0) throw stuck(game, simulation);
    const move = copy<ScriptedMove>(random.pick(choices));
    moves.push(move);
    simulation.apply(move.player, copy<Tagged>(move.command));
  }
}

function differenceFrom(real: object, imagined: object): string {
  const fields = Object.entries(imagined).filter(([key, value]) => !sameJson(Reflect.get(real, key), value));
  return fields.length === 0 ? "" : ` It has ${quote(Object.fromEntries(fields), 600)}.`;
}

function causeOf(error: unknown): { cause: unknown; subject: Law } {
  return error instanceof Violation
    ? { cause: error.cause, subject: error.law }
    : { cause: error, subject: "no-throw" };
}
