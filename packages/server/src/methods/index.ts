import { play, undo } from "./changing.ts";
import { events, record, subscribe, unsubscribe, view, wait } from "./looking.ts";
import type { Method } from "./method.ts";
import { close, create, fork, games, list } from "./opening.ts";

/** The methods of `turnlog serve`. */
export const METHODS = {
  games,
  create,
  list,
  view,
  events,
  wait,
  subscribe,
  unsubscribe,
  play,
  undo,
  fork,
  record,
  close,
} as const satisfies Record<string, Method>;
