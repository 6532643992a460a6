import { eventsAfter } from "@turnlog/client/internal";
import { type Viewer, z } from "@turnlog/engine";
import { formatRecord } from "@turnlog/record";
import { DEFAULT_WAIT_MS, MAX_WAIT_MS } from "../limits.ts";
import type { OpenMatch } from "../matches/open-match.ts";
import { positionOf, viewOf } from "../matches/views.ts";
import { badParams, RpcError } from "../rpc/errors.ts";
import { Count, method, OfMatch, OfViewer } from "./method.ts";

export const view = method(OfViewer, ({ match, player }, context) => {
  const { open, viewer } = context.asViewer(match, player);
  context.registry.beginLooking(open, viewer, "view");
  return viewOf(open, viewer);
});

export const events = method(
  OfViewer.extend({ since: Count.optional(), sinceRevision: Count.optional() }),
  ({ match, player, since, sinceRevision }, context) => {
    const { open, viewer } = context.asViewer(match, player);
    context.registry.allowReplayOf(open);
    if (since !== undefined && sinceRevision !== undefined) throw badParams("give since or sinceRevision, not both");
    if (sinceRevision !== undefined) assertReached(open, sinceRevision);
    const from = sinceRevision === undefined ? (since ?? 0) : open.lastStepStandingSince(sinceRevision);
    return { ...positionOf(open), ...eventsAfter(open.match, viewer, from) };
  },
);

export const wait = method(
  OfViewer.extend({ afterRevision: Count.optional(), timeoutMs: Count.max(MAX_WAIT_MS).optional() }),
  ({ match, player, afterRevision, timeoutMs = DEFAULT_WAIT_MS }, context) => {
    const { registry, caller } = context;
    const { open, viewer } = context.asViewer(match, player);
    return registry.waits.add(open, {
      viewer: viewer === "public" ? undefined : viewer,
      timeoutMs,
      signal: caller.signal,
      isMet: () => (afterRevision === undefined ? isDue(open, viewer) : open.revision > afterRevision),
      answer(timedOut) {
        registry.beginLooking(open, viewer, "view");
        return { ...viewOf(open, viewer), timedOut };
      },
    });
  },
);

export const subscribe = method(
  OfViewer.extend({ sinceRevision: Count.optional(), sentences: z.boolean().optional() }),
  ({ match, player, sinceRevision: revision, sentences = false }, context) => {
    const { registry, caller } = context;
    const { open, viewer } = context.asViewer(match, player);
    const { signal, notify, subscriber } = caller;
    if (!signal || !notify)
      throw new RpcError("invalidRequest", "Subscribe over a WebSocket or stdio. Over HTTP, use wait.");
    if (revision !== undefined) assertReached(open, revision);
    const reply = { ok: true, player: viewer, ...positionOf(open) };
    const subscription = { match, viewer, sentences, revision, seesSecrets: context.seesSecrets };
    registry.subscriptions.add(open, subscriber ?? { signal, notify }, subscription);
    registry.touch(open);
    return reply;
  },
);

export const unsubscribe = method(OfViewer, ({ match, player }, context) => {
  const { open, viewer } = context.asViewer(match, player);
  context.registry.subscriptions.remove(open, context.caller.signal, viewer);
  context.registry.touch(open);
  return { ok: true };
});

export const record = method(OfMatch, ({ match }, context) => {
  const open = context.asHost(match);
  context.registry.allowReplayOf(open);
  return { record: formatRecord(open.match, open.forfeit) };
});

function isDue({ match, outcome }: OpenMatch, viewer: Viewer): boolean {
  return outcome !== undefined || match.active.some((seat) => seat === viewer);
}

function assertReached({ revision }: OpenMatch, sinceRevision: number): void {
  if (sinceRevision > revision) throw badParams(`sinceRevision: the match is only at revision ${revision}`);
}
