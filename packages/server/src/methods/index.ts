import { play, resign, undo } from "./changing.ts";
import { subscribe, unsubscribe, wait } from "./following.ts";
import { invitation, join, reinvite } from "./invitations.ts";
import { events, record, view } from "./looking.ts";
import type { Method } from "./method.ts";
import { close, create, fork, games, list } from "./opening.ts";
import { info, playFromMethod, rematch, start } from "./seating.ts";

/** The methods of `turnlog serve`. */
export const METHODS = {
  ...{ games, create, fork, list, close },
  ...{ start, invitation, join, reinvite, info, rematch, playFrom: playFromMethod() },
  ...{ view, events, wait, subscribe, unsubscribe, record },
  ...{ play, undo, resign },
} as const satisfies Record<string, Method>;
