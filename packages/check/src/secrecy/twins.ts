import { changesBetween, copy, sameJson, unlessItThrows, valueAt, withValueAt } from "@turnlog/base";
import { createRandom, type Game, type Random, type Tagged, type Viewer } from "@turnlog/engine";
import { lensOf, Referee, Stream } from "@turnlog/engine/internal";
import type { InspectionContext } from "../inspect/context.ts";
import { RECENT_STEPS } from "../inspect/past-states.ts";
import { imagineFrom } from "../laws/imagine.ts";
import type { ScriptedMove } from "../script.ts";

// A twin of a state is another state that looks the same to a viewer.

/** Beyond this many steps, another deal would hardly lead to the same view. */
const REDEALT_WITHIN = 30;
const REPLAY_TRIES = 3;
const REDEALT_PLACES = 12;

/** A step that was played from some state. */
export interface TwinBranch {
  readonly before: object;
  readonly events: readonly Tagged[];
  readonly after: object;
  readonly active: readonly number[];
}

/** A twin of the state after a step: an imagined one or, without `imagine`, one that is made from another match. */
export function twinOf(context: InspectionContext, state: object, step: number, viewer: Viewer): object | undefined {
  const { game, trial, random } = context;
  if (game.imagine) {
    // What one seat cannot tell, a spectator cannot tell either.
    const seat = typeof viewer === "number" ? viewer : random.int(0, trial.players - 1);
    const twin = imagineFrom(game, state, seat, random);
    return isTwin(game, viewer, state, twin) ? twin : undefined;
  }
  for (let tries = 0; tries < REPLAY_TRIES; tries++) {
    const twin = unlessItThrows(() => replayOtherwise(context, step, viewer));
    if (twin && isTwin(game, viewer, state, twin)) return twin;
  }
  return unlessItThrows(() => redealt(context, state, viewer));
}

/**
 * The state with some hidden things as another deal had them. Where each seat gets many cards, no whole deal looks the
 * same to any. If another dealt list holds such a thing, the two change places, so that none is lost or doubled.
 */
export function redealt(
  { game, trial, past, random }: InspectionContext,
  state: object,
  viewer: Viewer,
): object | undefined {
  if (!trial.start || past.drawsAt(0) === 0) return undefined;
  const deal = game.start(copy(trial.start.setup), createRandom(String(random.float())));
  // An item of a list is taken whole, so that a card does not get the rank of one and the suit of another.
  const places = changesBetween(trial.start.state, deal).map(({ keys }) =>
    keys.slice(0, keys.findLastIndex((key) => typeof key === "number") + 1 || undefined),
  );
  const lens = lensOf(game, viewer);
  const view = lens.state(state);
  let twin = state;
  for (const place of random.shuffle(places).slice(0, random.int(1, REDEALT_PLACES))) {
    const [old, dealt] = [valueAt(twin, place), valueAt(deal, place)];
    if (old === undefined || dealt === undefined) continue;
    const source = places.find((other) => sameJson(valueAt(twin, other), dealt));
    const other = Object(withValueAt(source ? withValueAt(twin, source, old) : twin, place, dealt));
    if (unlessItThrows(() => sameJson(view, lens.state(other)))) twin = other;
  }
  return isPossibleTwin(game, viewer, state, twin) ? copy<object>(twin) : undefined;
}

/**
 * The state with one hidden list in another order. In an imagined twin, a step is often refused or shows a difference
 * early on, which keeps its later events from being compared. This twin is nearer to the truth.
 */
export function reordered(
  { game, random }: InspectionContext,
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
  return isPossibleTwin(game, viewer, state, other) ? other : undefined;
}

function isPossibleTwin(game: Game, viewer: Viewer, state: object, other: object): boolean {
  const keepsInvariants = (): boolean => Object.values(game.invariants ?? {}).every((holds) => holds(other));
  return unlessItThrows(() => isTwin(game, viewer, state, other) && keepsInvariants()) ?? false;
}

/** Plays a move on a copy of a state, if it is accepted there. What the rules throw is for the other laws to find. */
export function branchFrom(
  { game, trial }: InspectionContext,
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
  { game, random }: InspectionContext,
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

export function isTwin(game: Game, viewer: Viewer, state: object, other: object): boolean {
  const lens = lensOf(game, viewer);
  return !sameJson(state, other) && sameJson(lens.state(state), lens.state(other));
}

/** Plays the match again with another deal, or with one recent step changed, for as long as the viewer is told the same. */
function replayOtherwise(context: InspectionContext, until: number, viewer: Viewer): object | undefined {
  const { game, trial, past, random } = context;
  const lens = lensOf(game, viewer);
  const isRedealt = until === 0 || (until <= REDEALT_WITHIN && past.drawsAt(0) > 0 && random.float() < 0.5);
  const from = isRedealt ? 0 : random.int(Math.max(0, until - RECENT_STEPS + 1), until - 1);
  let state = isRedealt ? game.start(copy(trial.start?.setup), createRandom(String(random.float()))) : past.at(from);
  if (isRedealt && !isTwin(game, viewer, past.at(0), state)) return undefined;
  for (let index = from; index < until; index++) {
    const isChanged = index === from && !isRedealt;
    const real = trial.moves[index];
    const move = (isChanged && real.player !== viewer && otherMove(context, state, real)) || real;
    const dice = isChanged ? otherDice(random) : new Stream(trial.seed, past.drawsAt(index));
    const branch = branchFrom(context, state, dice, move);
    if (!branch || !sameJson(lens.events(branch.events), lens.events(trial.steps[index].events))) return undefined;
    state = branch.after;
  }
  return copy<object>(state);
}
