import { changesBetween, copy, sameJson, valueAt } from "@turnlog/base";
import { createRandom, type Game, type Random, type Tagged, type Viewer } from "@turnlog/engine";
import { lensOf, Referee, Stream } from "@turnlog/engine/internal";
import type { Observation } from "../inspect/observation.ts";
import { RECENT_STEPS } from "../inspect/past-states.ts";
import { imagineFrom } from "../laws/imagine.ts";
import type { ScriptedMove } from "../script.ts";

// A twin of a state is another state that looks the same to a viewer.

/** Beyond this many steps, another deal would hardly lead to the same view. */
const REDEALT_WITHIN = 30;
const REPLAY_TRIES = 3;

/** A step that was played from some state. */
export interface TwinBranch {
  readonly before: object;
  readonly events: readonly Tagged[];
  readonly after: object;
  readonly active: readonly number[];
}

/** A twin of the state after a step: an imagined one, or without `imagine` one that another match reached. */
export function twinOf(observation: Observation, state: object, step: number, viewer: Viewer): object | undefined {
  const { game, trial, random } = observation;
  if (game.imagine) {
    // What one seat cannot tell, a spectator cannot tell either.
    const twin = imagineFrom(
      game,
      state,
      typeof viewer === "number" ? viewer : random.int(0, trial.players - 1),
      random,
    );
    return isTwin(game, viewer, state, twin) ? twin : undefined;
  }
  for (let tries = 0; tries < REPLAY_TRIES; tries++) {
    const twin = unlessItThrows(() => replayOtherwise(observation, step, viewer));
    if (twin && isTwin(game, viewer, state, twin)) return twin;
  }
}

/**
 * The state with one hidden list in another order. In an imagined twin, a step is often refused or shows a difference
 * early on, which keeps its later events from being compared. This twin is nearer to the truth.
 */
export function reordered(
  { game, random }: Observation,
  state: object,
  twin: object,
  viewer: Viewer,
): object | undefined {
  const { keys } = random.pick(changesBetween(state, twin));
  const depth = keys.findLastIndex((key) => typeof key === "number");
  const other = copy<object>(state);
  const list = valueAt(other, keys.slice(0, depth));
  if (depth < 0 || !Array.isArray(list)) return undefined;
  list.splice(0, list.length, ...random.shuffle(list));
  const isPossible = (): boolean =>
    isTwin(game, viewer, state, other) && Object.values(game.invariants ?? {}).every((holds) => holds(other));
  return unlessItThrows(isPossible) ? other : undefined;
}

/** Plays a move on a copy of a state, if it is accepted there. What the rules throw is for the other laws to find. */
export function branchFrom(
  { game, trial }: Observation,
  before: object,
  dice: Stream,
  move: ScriptedMove,
): TwinBranch | undefined {
  return unlessItThrows(() => {
    const referee = new Referee(game, trial.players, copy<object>(before), dice);
    if (!referee.judge(move.player, move.command).ok) return undefined;
    const { working } = referee;
    const events = working.play(move.player, copy<Tagged>(move.command));
    return { before, events, after: working.state, active: working.active };
  });
}

/** Another command that the seat of a move could have sent, of the same type if there is one. */
export function otherMove(
  { game, random }: Observation,
  before: object,
  { player, command }: ScriptedMove,
): ScriptedMove | undefined {
  if (!game.active(before).includes(player)) return undefined;
  const others = game.legal(before, player).filter((other) => !sameJson(other, command));
  const alike = others.filter(({ type }) => type === command.type);
  const choices = alike.length > 0 && random.float() < 0.75 ? alike : others;
  return choices.length > 0 ? { player, command: random.pick(choices) } : undefined;
}

export function otherDice(random: Random): Stream {
  return new Stream(String(random.float()));
}

function isTwin(game: Game, viewer: Viewer, state: object, other: object): boolean {
  const lens = lensOf(game, viewer);
  return !sameJson(state, other) && sameJson(lens.state(state), lens.state(other));
}

/** Plays the match again with another deal, or with one recent step changed, for as long as the viewer is told the same. */
function replayOtherwise(observation: Observation, until: number, viewer: Viewer): object | undefined {
  const { game, trial, past, random } = observation;
  const lens = lensOf(game, viewer);
  const isRedealt = until === 0 || (until <= REDEALT_WITHIN && past.drawsAt(0) > 0 && random.float() < 0.5);
  const from = isRedealt ? 0 : random.int(Math.max(0, until - RECENT_STEPS + 1), until - 1);
  let state = isRedealt ? game.start(copy(trial.start?.setup), createRandom(String(random.float()))) : past.at(from);
  if (isRedealt && !isTwin(game, viewer, past.at(0), state)) return undefined;
  for (let index = from; index < until; index++) {
    const isChanged = index === from && !isRedealt;
    const real = trial.moves[index];
    const move = (isChanged && real.player !== viewer && otherMove(observation, state, real)) || real;
    const dice = isChanged ? otherDice(random) : new Stream(trial.seed, past.drawsAt(index));
    const branch = branchFrom(observation, state, dice, move);
    if (!branch || !sameJson(lens.events(branch.events), lens.events(trial.steps[index].events))) return undefined;
    state = branch.after;
  }
  return copy<object>(state);
}

export function unlessItThrows<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
