import { isContainer, quote, sameJson, typesOf, unlessItThrows, valueAt } from "@turnlog/base";
import type { Game, Tagged } from "@turnlog/engine";
import { lensOf, Stream } from "@turnlog/engine/internal";
import { isRef, isSighting } from "@turnlog/kit/internal";
import type { InspectionContext } from "../inspect/context.ts";
import { imagineFrom } from "../laws/imagine.ts";
import type { Violation } from "../laws/laws.ts";
import { leakBetween } from "./cause.ts";
import { cluesBetween, orReveal } from "./reveals.ts";
import { branchFrom, isTwin, type TwinBranch } from "./twins.ts";
import { leakThrough } from "./wording.ts";

// A view keeps where a piece went, so a path that bends round an unseen piece looks like any rightful difference between
// two worlds. But a seat's own piece must do the same in both, until something that it could not see stops it or acts.

/** An event as the sender of a step is shown it. */
interface Shown {
  readonly event: Tagged;
  /** Whether it is the last of its type, and brings a piece into sight. */
  readonly endsInSighting: boolean;
}

export function hasFog({ schemas }: Game): boolean {
  return typesOf(schemas.event).includes("flow.sighted");
}

/** The last step is played again without the pieces that its sender could not see, and with imagined ones in their place. */
export function assertNotSteered(context: InspectionContext): void {
  const { trial, game, past, random } = context;
  const last = trial.steps.length - 1;
  const [move, step] = [trial.moves[last], trial.steps[last]];
  if (!step?.events.some((event) => !isSighting(event) && namesPieceOf(move.player, event))) return;
  const before = past.at(last);
  const real: TwinBranch = { before, events: step.events, after: trial.state, active: trial.active };
  const view = lensOf(game, move.player).state(before);
  const leakIn = (twin: object): Violation | undefined => {
    const dice = new Stream(trial.seed, past.drawsAt(last));
    const branch = branchFrom(context, twin, dice, move);
    // If a hidden piece took some of the dice, the same event may have rolled otherwise.
    return branch && dice.draws === step.draws ? steeringOf(game, move.player, view, real, branch) : undefined;
  };
  for (const guess of [view, imagineFrom(game, before, move.player, random)]) {
    const twin = withUnseenOf(guess, before, view);
    if (!unlessItThrows(() => isTwin(game, move.player, before, twin))) continue;
    const leak = leakBetween(context, move.player, before, twin, leakIn);
    if (leak) context.flag(leak);
  }
}

function steeringOf(
  game: Game,
  seat: number,
  view: object,
  real: TwinBranch,
  other: TwinBranch,
): Violation | undefined {
  const [told, toldThere] = [real, other].map((branch) => shownUntilUnseenActs(game, seat, view, branch));
  const place = told.findIndex(({ event }, index) => !sameJson(event, toldThere[index]?.event));
  const [here, there] = [told[place], toldThere[place]];
  if (!here || here.event.type !== there?.event.type || !namesPieceOf(seat, here.event)) return undefined;
  if (!sameJson(piecesIn(here.event), piecesIn(there.event)) || isCutShort(here, there)) return undefined;
  const clues = cluesBetween(game, here.event, there.event);
  if (clues.length === 0) return undefined;
  const evidence = {
    here: `it is shown ${quote(here.event)}`,
    there: `it is shown ${quote(there.event)}`,
    advice: `Pieces that it cannot see steer its own. Work that out from ctx.known ${orReveal(clues)}`,
  };
  return leakThrough(seat, `the event "${here.event.type}"`, evidence, real.before, other.before);
}

/** Sightings are passed over, since a piece nearly always sees what it is about to go round. */
function shownUntilUnseenActs(game: Game, seat: number, view: object, { before, events }: TwinBranch): Shown[] {
  const lens = lensOf(game, seat);
  const unseen = new Set(Object.keys(before).flatMap((list) => unseenIn(before, view, list).map(({ id }) => id)));
  const isUnseen = (value: unknown): boolean =>
    isContainer(value) ? Object.values(value).some(isUnseen) : typeof value === "string" && unseen.has(value);
  const end = events.findIndex((event) => !isSighting(event) && (isUnseen(event) || valueAt(event, ["flow", "cause"])));
  const seen = lens.events(end < 0 ? events : events.slice(0, end));
  return seen.flatMap((event, index) => {
    if (isSighting(event)) return [];
    const later = seen.slice(index + 1).map(({ type }) => type);
    return { event, endsInSighting: later.includes("flow.sighted") && !later.includes(event.type) };
  });
}

/** Whether one of two moves only stops earlier, as on running into an unseen piece. */
function isCutShort(here: Shown, there: Shown): boolean {
  const paths = Object.entries(here.event).flatMap(([key, left]: [string, unknown]) => {
    const right = valueAt(there.event, [key]);
    return Array.isArray(left) && Array.isArray(right) && !sameJson(left, right) ? { left, right } : [];
  });
  if (paths.length === 0) return here.endsInSighting || there.endsInSighting;
  return paths.every(({ left, right }) => sameJson(left.slice(0, right.length), right.slice(0, left.length)));
}

/** `state`, with the unseen pieces of `guess` in place of its own. Every other secret stays as it is. */
function withUnseenOf(guess: object, state: object, view: object): object {
  const fields = Object.entries(state).map(([list, value]: [string, unknown]) => {
    if (!Array.isArray(value)) return [list, value];
    const unseen: unknown[] = unseenIn(state, view, list);
    return [list, [...value.filter((piece) => !unseen.includes(piece)), ...unseenIn(guess, view, list)]];
  });
  return Object.fromEntries(fields);
}

function unseenIn(state: object, view: object, list: string): { readonly id: string }[] {
  const [all, seen] = [state, view].map((world) => [valueAt(world, [list])].flat().filter(isRef));
  const ids = new Set(seen.map(({ id }) => id));
  return all.filter(({ id }) => !ids.has(id));
}

function piecesIn(event: Tagged): { readonly id: string; readonly owner: number }[] {
  return Object.values(event).filter(isRef);
}

function namesPieceOf(seat: number, event: Tagged): boolean {
  return piecesIn(event).some(({ owner }) => owner === seat);
}
