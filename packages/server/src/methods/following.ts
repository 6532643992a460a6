import { type Viewer, z } from "@turnlog/engine";
import { DEFAULT_WAIT_MS, MAX_WAIT_MS } from "../limits.ts";
import { readClocks } from "../matches/clocks.ts";
import type { Follower, Round } from "../matches/followers.ts";
import type { HostedMatch } from "../matches/hosted-match.ts";
import type { RequestContext } from "../matches/request-context.ts";
import { RpcError } from "../rpc/errors.ts";
import { notification } from "../rpc/replies.ts";
import * as questions from "../rules/questions.ts";
import { stepStandingSince } from "./looking.ts";
import { Count, Deferred, method, OfViewer } from "./method.ts";

export const wait = method(
  OfViewer.extend({ afterRevision: Count.optional(), timeoutMs: Count.max(MAX_WAIT_MS).optional() }),
  async ({ match, player, afterRevision, timeoutMs = DEFAULT_WAIT_MS }, context) => {
    const { hosted, viewer } = await context.asViewer(match, player);
    const isMet = (): boolean => {
      const { ending, active } = hosted.head.status;
      if (afterRevision !== undefined) return hosted.log.positionOf(viewer).revision > afterRevision;
      return ending !== undefined || active.some((seat) => seat === viewer);
    };
    const answer = async (from: Pick<Round, "ask">): Promise<object> => ({
      ...(await from.ask(questions.view, { viewer })),
      timedOut: !isMet(),
    });
    if (isMet() || timeoutMs === 0 || context.caller.signal?.aborted) return answer(hosted);

    let timer: NodeJS.Timeout | undefined;
    const late = new Promise<object>((resolve, fail) => {
      const giveUp = async (): Promise<object> => answer((await context.asViewer(match, player)).hosted);
      const hangUp = (): void => resolve(context.registry.inTurn(match, giveUp));
      const tell = async (round: Round): Promise<void> => {
        context.assertStillAdmitted();
        if (!isMet()) return;
        resolve(await answer(round));
        hosted.followers.remove(follower);
      };
      const follower: Follower = { kind: "wait", viewer, signal: context.caller.signal, tell, fail, hangUp };
      hosted.followers.add(follower);
      timer = setTimeout(() => hosted.followers.remove(follower) && hangUp(), timeoutMs);
    });
    return new Deferred(late.finally(() => clearTimeout(timer)));
  },
);

export const subscribe = method(
  OfViewer.extend({
    sinceRevision: Count.optional(),
    sentences: z.boolean().default(false),
    patches: z.boolean().default(false),
  }),
  async ({ match, player, sinceRevision, ...wishes }, context) => {
    const { hosted, viewer } = await context.asViewer(match, player);
    const { signal, notify } = context.caller;
    if (!signal || !notify)
      throw new RpcError("invalidRequest", "Subscribe over a WebSocket or stdio. Over HTTP, use wait.");
    stepStandingSince(hosted, viewer, sinceRevision ?? 0);
    endSubscription(hosted, viewer, signal);
    if (!signal.aborted) hosted.followers.add(new Subscription(hosted, viewer, context, wishes, sinceRevision));
    return { ok: true, player: viewer, ...hosted.log.positionOf(viewer) };
  },
);

export const unsubscribe = method(OfViewer, async ({ match, player }, context) => {
  const { hosted, viewer } = await context.asViewer(match, player);
  endSubscription(hosted, viewer, context.caller.signal);
  return { ok: true };
});

/** A connection has at most one for each viewer. Its signal tells it from the other connections. */
function endSubscription(hosted: HostedMatch, viewer: Viewer, signal: AbortSignal | undefined): void {
  for (const other of hosted.followers.of("subscription")) {
    if (other.viewer === viewer && other.signal === signal) hosted.followers.remove(other);
  }
  hosted.hasNews = true;
}

class Subscription implements Follower {
  readonly kind = "subscription";
  /** What its last update said besides the revision, and under which edition of the rules. */
  #told: { readonly stamp: string; readonly edition: string | undefined } | undefined;

  constructor(
    private readonly hosted: HostedMatch,
    readonly viewer: Viewer,
    private readonly context: RequestContext,
    private readonly wishes: { readonly sentences: boolean; readonly patches: boolean },
    /** The revision that it has, if it has any. */
    private revision: number | undefined,
  ) {}

  get signal(): AbortSignal | undefined {
    return this.context.caller.signal;
  }

  async tell({ now, connected, ask }: Round): Promise<void> {
    this.context.assertStillAdmitted();
    const { viewer, wishes } = this;
    const { id: match, log, head, edition } = this.hosted;
    const { bots, seating, timeLimit } = head.settings;
    const company = seating && {
      emptySeats: seating.invitations.flatMap(({ seat, takenBy }) => (takenBy ? [] : seat)),
      reinvitedSeats: seating.invitations.flatMap(({ seat, hasChangedHands }) => (hasChangedHands ? seat : [])),
      hasRematch: seating.rematch !== undefined,
    };
    const clocks = readClocks(head, viewer);
    const seen = log.revisions.of(viewer);
    const stamp = JSON.stringify([seen.revision, connected, company, clocks]);
    const hasSameRules = this.#told?.edition === edition;
    if (hasSameRules && this.#told?.stamp === stamp) return;

    const timeLeftMs = timeLimit && clocks.map(({ deadline }) => deadline && Math.max(0, deadline - now));
    const bankMs = timeLimit?.bankMs ? clocks.map(({ bankMs }) => bankMs) : undefined;
    const fields = { match, connected, bots, ...company, timeLeftMs, bankMs };
    // New rules may have other words for the steps so far.
    const from = wishes.sentences && this.#told && !hasSameRules ? 0 : seen.standingSince(this.revision ?? 0);
    const patchFrom = hasSameRules ? this.revision : undefined;
    const text = await ask(questions.update, { viewer, from, ...wishes, patchFrom, fields });
    this.revision = seen.revision;
    this.#told = { stamp, edition };
    this.#send("update", text);
  }

  fail(thrown: unknown): void {
    const { code, message } = this.context.explain(thrown);
    this.#send("ended", { match: this.hosted.id, player: this.viewer, error: { code, message } });
    this.hosted.hasNews = true;
  }

  hangUp(): void {
    if (typeof this.viewer === "number") void this.context.registry.inBackground(this.hosted.id);
  }

  #send(name: string, params: object | string): void {
    if (!this.signal?.aborted) this.context.caller.notify?.(notification(name, params));
  }
}
