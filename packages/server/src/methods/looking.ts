import { counted } from "@turnlog/base";
import { type Viewer, z } from "@turnlog/engine";
import { DEFAULT_WAIT_MS, MAX_SUBSCRIPTIONS, MAX_WAIT_MS, MAX_WAITERS } from "../limits.ts";
import type { HostedMatch } from "../matches/hosted-match.ts";
import { badParams, evicted, RpcError } from "../rpc/errors.ts";
import * as questions from "../rules/questions.ts";
import { Count, Deferred, method, OfMatch, OfViewer } from "./method.ts";

export const view = method(OfViewer, async ({ match, player }, context) => {
  const { hosted, viewer } = await context.asViewer(match, player);
  return (await hosted.ask(questions.view, { viewer })).result;
});

export const events = method(
  OfViewer.extend({ since: Count.optional(), sinceRevision: Count.optional() }),
  async ({ match, player, since, sinceRevision }, context) => {
    const { hosted, viewer } = await context.asViewer(match, player);
    if (since !== undefined && sinceRevision !== undefined) throw badParams("give since or sinceRevision, not both");
    assertReached(hosted, viewer, sinceRevision);
    const from =
      sinceRevision === undefined ? (since ?? 0) : hosted.log.revisions.of(viewer).standingSince(sinceRevision);
    return { ...hosted.log.positionOf(viewer), ...(await hosted.ask(questions.events, { viewer, from })).result };
  },
);

export const wait = method(
  OfViewer.extend({ afterRevision: Count.optional(), timeoutMs: Count.max(MAX_WAIT_MS).optional() }),
  async ({ match, player, afterRevision, timeoutMs = DEFAULT_WAIT_MS }, context) => {
    const { registry, caller } = context;
    const { hosted, waits, viewer } = await context.asViewer(match, player);
    const isMet = (): boolean => {
      const { ending, active } = hosted.head.status;
      if (afterRevision !== undefined) return hosted.log.positionOf(viewer).revision > afterRevision;
      return ending !== undefined || active.some((seat) => seat === viewer);
    };
    const answer = async (from = hosted): Promise<object> => ({
      ...(await from.ask(questions.view, { viewer })).result,
      timedOut: !isMet(),
    });
    if (isMet() || timeoutMs === 0 || caller.signal?.aborted) return answer();
    if (registry.counts.waits >= MAX_WAITERS) throw tooMany(counted(MAX_WAITERS, "wait"));
    const isEvicted = (): boolean => context.isEvicted;
    const giveUp = (): Promise<object> =>
      registry.queue.run([match], async () => {
        const { hosted: latest } = await registry.load(match);
        if (isEvicted()) throw evicted();
        return answer(latest);
      });
    const late = waits.add({ viewer, timeoutMs, signal: caller.signal, isEvicted, isMet, answer, giveUp });
    registry.counts.waits++;
    return new Deferred(late.finally(() => registry.counts.waits--));
  },
);

export const subscribe = method(
  OfViewer.extend({
    sinceRevision: Count.optional(),
    sentences: z.boolean().optional(),
    patches: z.boolean().optional(),
  }),
  async ({ match, player, sinceRevision: revision, sentences = false, patches = false }, context) => {
    const { registry, caller } = context;
    const { hosted, subscriptions, viewer } = await context.asViewer(match, player);
    const { signal, notify } = caller;
    if (!signal || !notify)
      throw new RpcError("invalidRequest", "Subscribe over a WebSocket or stdio. Over HTTP, use wait.");
    assertReached(hosted, viewer, revision);
    if (registry.counts.subscriptions >= MAX_SUBSCRIPTIONS) throw tooMany(counted(MAX_SUBSCRIPTIONS, "subscription"));
    hosted.connectedElsewhere = await registry.store.connectedElsewhere(match);
    const onEnd = (): void => {
      registry.counts.subscriptions--;
      if (signal.aborted && typeof viewer === "number") registry.refresh(match);
    };
    const explain = (thrown: unknown): RpcError => context.explain(thrown);
    const isEvicted = (): boolean => context.isEvicted;
    if (!signal.aborted) {
      subscriptions.add({ viewer, sentences, patches, revision, signal, notify, isEvicted, explain, onEnd });
      registry.counts.subscriptions++;
    }
    return { ok: true, player: viewer, ...hosted.log.positionOf(viewer) };
  },
);

export const unsubscribe = method(OfViewer, async ({ match, player }, context) => {
  const { subscriptions, viewer } = await context.asViewer(match, player);
  subscriptions.remove(context.caller.signal, viewer);
  return { ok: true };
});

export const record = method(OfMatch, async ({ match }, context) => {
  const { hosted } = await context.asHost(match);
  return { record: (await hosted.ask(questions.record, {})).result };
});

function assertReached({ log }: HostedMatch, viewer: Viewer, sinceRevision = 0): void {
  const { revision } = log.positionOf(viewer);
  if (sinceRevision > revision) throw badParams(`sinceRevision: the match is only at revision ${revision}`);
}

function tooMany(limit: string): RpcError {
  return new RpcError("limitExceeded", `There may be at most ${limit} on the server.`);
}
