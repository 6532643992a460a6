import { type DeepReadonly, InputError, sameJson } from "@turnlog/base";
import type { Game } from "./game.ts";
import type { Step, Tagged, Viewer } from "./rules.ts";

/** What one viewer is shown of a match. */
export interface Lens<State = object, Event = Tagged, View = object> {
  state(state: DeepReadonly<State>): DeepReadonly<View>;
  event(event: DeepReadonly<Event>): DeepReadonly<Event> | undefined;
  events(events: readonly DeepReadonly<Event>[]): DeepReadonly<Event>[];
  seesCommandOf(player: number): boolean;
  /** Whether the seed, the setup, `draws` and hashes may be shown. They foretell the dice, so no seat sees them. */
  readonly seesDice: boolean;
}

/** The one filter for all that a seat is given, by any route. */
export function lensOf<State extends object, Event extends Tagged, View extends object>(
  game: Game<State, Tagged, Event, View>,
  viewer: Viewer,
): Lens<State, Event, View>;
export function lensOf(game: Game, viewer: Viewer): Lens {
  const event = (full: Tagged): Tagged | undefined =>
    viewer === "all" || !game.viewEvent ? full : game.viewEvent(full, viewer);
  return {
    state: (state) => (game.view ? game.view(state, viewer) : state),
    event,
    events: (events) => (game.viewEvent ? events.map(event).filter((seen) => seen !== undefined) : [...events]),
    seesCommandOf: (player) => viewer === "all" || viewer === player || !hasSecrets(game),
    seesDice: viewer === "all",
  };
}

/**
 * Whether another seat's step shows a viewer no event, and changes neither its view nor who is active. Such a step does
 * not exist for that viewer. `statesAround` gives the states before and after it.
 */
export function isUnseen(
  game: Game,
  viewer: Viewer,
  step: Step,
  statesAround: () => readonly [object, object],
): boolean {
  if (!game.viewEvent || viewer === "all" || viewer === step.player) return false;
  const lens = lensOf(game, viewer);
  try {
    if (lens.events(step.events).length > 0) return false;
    const [before, after] = statesAround();
    const shown = (state: object): unknown[] => [game.active(state), lens.state(state)];
    return !game.outcome(after) && sameJson(shown(before), shown(after));
  } catch {
    // A filter that throws must not fail another seat's step. It throws again when this viewer is shown the step.
    return false;
  }
}

/** A bot's note may tell its cards or its plans, so it is private even in a game without secrets. */
export function seesNoteOf(viewer: Viewer, player: number): boolean {
  return viewer === "all" || viewer === player;
}

/** Whether a game hides anything from its players. */
export function hasSecrets(game: Game): boolean {
  return game.view !== undefined || game.viewEvent !== undefined;
}

/** Whether a value is one of a match's seats. */
export function isSeat(player: unknown, players: number): player is number {
  return typeof player === "number" && Number.isInteger(player) && player >= 0 && player < players;
}

/** Throws unless the viewer is a seat of the match, `"public"` or `"all"`. */
export function assertViewer(viewer: unknown, players: number): asserts viewer is Viewer {
  if (viewer === "all" || viewer === "public" || isSeat(viewer, players)) return;
  const seats = players === 1 ? "0" : `0 to ${players - 1}`;
  throw new InputError(`There is no seat ${JSON.stringify(viewer)}. Name a seat (${seats}), "public" or "all".`);
}
