import { detach } from "./json/copy.ts";
import { freeze, frozenCopy } from "./json/freeze.ts";
import { isContainer } from "./json/path.ts";
import { isPlain } from "./json/plain.ts";
import type { DeepReadonly } from "./json/readonly.ts";
import { ShapeCopiers } from "./json/shape-copiers.ts";
import type { Tagged } from "./rules.ts";

const copiers = /* @__PURE__ */ new ShapeCopiers(detach);

/** The same as `detach`, but faster for commands and events. Spreading each would cost a quarter of a playout. */
export function copyTagged<Event extends Tagged>(event: Event | DeepReadonly<Event>): Event;
export function copyTagged(event: Tagged): object {
  return copiers.copy(event, event.type) ?? detach(event);
}

/** The same as `frozenCopy`, but faster in the same way. */
export function frozenTagged<Event extends Tagged>(event: Event | DeepReadonly<Event>, name: string): Event {
  return isContainer(event) && isPlain(event) ? freeze(copyTagged<Event>(event), name) : frozenCopy<Event>(event, name);
}
