import { Immer } from "immer";
import type { Game } from "./game.ts";
import { copy } from "./json/copy.ts";
import { freeze, freezeSharing } from "./json/freeze.ts";
import type { DeepReadonly } from "./json/readonly.ts";
import type { Tagged } from "./rules.ts";
import { copyTagged } from "./tagged-copy.ts";

// Our own instance, so that an application's Immer settings cannot change a match.
const immer = new Immer({ autoFreeze: false });

/** Reduces events into a state, in place. `reduce` gets a copy of each, which it may take apart or keep. */
export function foldInPlace<State extends object, Event extends Tagged>(
  game: Game<State, Tagged, Event>,
  state: State,
  events: readonly DeepReadonly<Event>[],
): void {
  for (let index = 0; index < events.length; index++) {
    if (game.reduce(state, copyTagged<Event>(events[index])) !== undefined) throw reduceReturned();
  }
}

/** The frozen state after some events. It shares all that they left alone with the frozen state before. */
export function foldOnCopy<State extends object, Event extends Tagged>(
  game: Game<State, Tagged, Event>,
  before: State,
  events: readonly DeepReadonly<Event>[],
): State {
  const state = copy<State>(before);
  foldInPlace(game, state, events);
  return freezeSharing(state, "state", before);
}

/** The same through Immer, which spares a large state its copy. */
export function foldOnDraft<State extends object, Event extends Tagged>(
  game: Game<State, Tagged, Event>,
  before: State,
  events: readonly DeepReadonly<Event>[],
): State {
  const after = immer.produce<State, State>(before, (draft) => foldInPlace(game, draft, events));
  return freeze(after, "state", before);
}

export function reduceReturned(): TypeError {
  return new TypeError("reduce returned a value. It must change the state in place and return nothing.");
}
