import { counted } from "@turnlog/base";
import { type Refusal, type Tagged, type Viewer, z } from "@turnlog/engine";
import { assertViewer, isSeat } from "@turnlog/engine/internal";
import { MAX_REQUEST_ID_LENGTH, MAX_UNDONE_STEPS } from "../limits.ts";
import type { Receipt } from "../matches/commit.ts";
import type { HostedMatch } from "../matches/hosted-match.ts";
import { forbidden, RpcError } from "../rpc/errors.ts";
import * as questions from "../rules/questions.ts";
import { Count, method, OfMatch, OfViewer } from "./method.ts";

const REVEALED: Refusal = {
  code: "revealed",
  message: "The replay has shown this match's secrets and dice, so it cannot be undone.",
};

export const play = method(
  OfMatch.extend({
    player: z.int().optional(),
    // The engine checks a command, and refuses a bad one as it does anywhere else.
    command: z.custom<Tagged>((value) => value !== undefined, "missing"),
    expectRevision: Count.optional(),
    requestId: z.union([z.string().min(1).max(MAX_REQUEST_ID_LENGTH), z.int()]).optional(),
    returnView: z.boolean().optional(),
  }),
  async ({ match, player: named, command, expectRevision, requestId, returnView: wantsView = false }, context) => {
    const { hosted, player } = await context.asPlayer(match, named);
    const { log } = hosted;
    const hasSeat = isSeat(player, log.head.settings.names.length);
    const [viewer, returnView] = [hasSeat ? player : ("all" as const), wantsView && hasSeat];
    const earlier = requestId === undefined ? undefined : log.receiptOf(player, requestId);
    if (earlier) return replyAgain(hosted, earlier, returnView);

    context.site = { player, command };
    const stale = whyStale(hosted, viewer, expectRevision);
    const { result, change } = await hosted.propose(questions.play, { player, command, returnView, stale });
    const { refusal, seen } = result;
    const { revision, step } = log.positionOf(viewer);
    const position = change ? { revision: revision + 1, step: step + 1 } : { revision, step };
    const isKept = requestId !== undefined && hasSeat && (!refusal || log.hasRoomForRefusal(player));
    const receipts = isKept ? [{ player, requestId, ...position, refusal }] : undefined;
    if (change || receipts) await hosted.commit({ change, receipts });
    return { ok: !refusal, ...position, refusal, ...seen };
  },
);

/** The host takes back one step. In a match with no friend in it, a seat goes back to before the last person's decision. */
export const undo = method(
  OfViewer.extend({ expectRevision: Count.optional() }),
  async ({ match, player, expectRevision }, context) => {
    const hosted = await context.enter(match);
    const { role } = context;
    const { seating } = hosted.head.settings;
    const isOwn = typeof role === "number" && seating;
    if (!isOwn) context.assertHost();
    else if (seating.invitations.length > 0) throw forbidden("Nobody may undo in a match with a friend.");
    if (!context.caller.trusted && hosted.log.undoneSteps >= MAX_UNDONE_STEPS)
      throw new RpcError("limitExceeded", `This match is at its limit of ${counted(MAX_UNDONE_STEPS, "undone step")}.`);
    const { viewer } = await context.asViewer(match, player ?? (isOwn ? role : "all"));
    const people = isOwn ? seating.occupants.flatMap(({ kind }, seat) => (kind === "bot" ? [] : seat)) : undefined;
    const refusal =
      (seating?.isRevealed ? REVEALED : whyStale(hosted, viewer, expectRevision)) ??
      (await hosted.decide(questions.undo, { people }));
    return { ok: !refusal, ...hosted.log.positionOf(viewer), refusal };
  },
);

export const resign = method(
  OfMatch.extend({ player: z.int().optional() }),
  async ({ match, player: named }, context) => {
    const { hosted, player } = await context.asPlayer(match, named);
    assertViewer(player, hosted.head.settings.names.length);
    const refusal = await hosted.decide(questions.leave, { player, cause: "resigned" });
    return { ok: !refusal, ...hosted.log.positionOf(player), refusal };
  },
);

/** The view is that of the first time, and there is none if that step has been taken back since. */
async function replyAgain(hosted: HostedMatch, receipt: Receipt, returnView: boolean): Promise<object> {
  const { player: viewer, revision, step, refusal } = receipt;
  const seen = hosted.log.revisions.of(viewer);
  const reply = { ok: !refusal, revision, step, refusal };
  if (!returnView || seen.standingSince(revision) < step) return reply;
  const asked =
    revision === seen.revision
      ? hosted.ask(questions.view, { viewer })
      : hosted.ask(questions.earlierView, { viewer, step });
  return { ...(await asked), ...reply };
}

function whyStale({ log }: HostedMatch, viewer: Viewer, expected: number | undefined): Refusal | undefined {
  const { revision } = log.positionOf(viewer);
  if (expected === undefined || expected === revision) return undefined;
  return { code: "stale-revision", message: `The match is at revision ${revision}, not ${expected}.` };
}
