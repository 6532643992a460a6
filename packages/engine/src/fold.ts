import { copy, type DeepReadonly } from "@turnlog/base";
import type { Game } from "./game.ts";
import type { Tagged } from "./rules.ts";

/** Reduces events into a state, in place. `reduce` gets a copy of each, which it may take apart or keep. */
export function foldInPlace<State extends object, Event extends Tagged>(
  game: Game<State, Tagged, Event>,
  state: State,
  events: readonly DeepReadonly<Event>[],
): void {
  for (let index = 0; index < events.length; index++) {
    if (game.reduce(state, copy<Event>(events[index])) !== undefined) throw reduceReturned();
  }
}

export function reduceReturned(): TypeError {
  return new TypeError("reduce returned a value. It must change the state in place and return nothing.");
}
