import { type Match, type Refusal, type Tagged, z } from "turnlog";
import { type SeatView, seatViewOf } from "#client";
import { isSeat } from "#engine";
import { MAX_REQUEST_ID_LENGTH } from "../limits.ts";
import type { OpenMatch } from "../matches/open-match.ts";
import type { Receipt } from "../matches/receipts.ts";
import type { RequestContext } from "../matches/request-context.ts";
import { hashOf } from "../matches/tokens.ts";
import { positionOf, viewAt, viewOf } from "../matches/views.ts";
import { Count, method, OfMatch } from "./method.ts";

const HASH_LENGTH = 64;

export const play = method(
  OfMatch.extend({
    player: z.int().optional(),
    // The engine checks a command, and refuses a bad one as it does anywhere else.
    command: z.custom<Tagged>((value) => value !== undefined, "missing"),
    expectRevision: Count.optional(),
    requestId: z.union([z.string().min(1).max(MAX_REQUEST_ID_LENGTH), z.int()]).optional(),
    returnView: z.boolean().optional(),
  }),
  ({ match: id, player: named, command, expectRevision, requestId, returnView }, context) => {
    const { open, player } = context.asPlayer(id, named);
    const { match, receipts } = open.load();
    const hasSeat = isSeat(player, match.players);
    const wantsView = returnView === true && hasSeat;
    const first = requestId === undefined ? madeEarlier(open, context) : receipts.find(player, requestId);
    if (first) {
      const { revision, step, refusal } = first;
      return { ok: !refusal, revision, step, refusal, ...(wantsView && viewAt(open, player, revision, step)) };
    }

    const { revision, step } = positionOf(open);
    // A command that hangs is likely to be sent again, and should not hold up the other matches a second time.
    context.registry.monitor.begin(`play ${id} ${revision} ${player} ${wantsView} ${nameOf(command)}`);
    const receipt = requestId === undefined ? undefined : { player, requestId, revision: revision + 1, step: step + 1 };
    let seen: SeatView | undefined;
    // A view that fails must fail the step too, since a play that is answered with an error is never kept.
    const look = (played: Match): void => {
      seen = seatViewOf(played, player);
    };
    const beforeKeeping = wantsView ? look : undefined;
    if (!receipt) intend(open, context, step + 1);
    const refusal =
      whyStale(open, expectRevision) ?? context.registry.play(open, { player, command, receipt, beforeKeeping });
    if (refusal && wantsView) seen = viewOf(open, player);
    if (refusal && receipt && hasSeat && receipts.hasRoomForRefusal(player)) {
      open.keepRefusal({ ...receipt, revision, step, refusal });
    }
    return Object.assign(replyTo(open, refusal), seen);
  },
);

export const undo = method(
  OfMatch.extend({ expectRevision: Count.optional() }),
  ({ match, expectRevision }, context) => {
    const open = context.asHost(match);
    const made = madeEarlier(open, context);
    if (made) return { ok: true, ...made };
    // Named by its revision, an undo that was made is not blamed for the end of its process.
    context.registry.monitor.begin(`undo ${open.id} ${open.revision}`);
    intend(open, context, open.match.stepCount - 1);
    return replyTo(open, whyStale(open, expectRevision) ?? context.registry.undo(open));
  },
);

function intend({ revision }: OpenMatch, { registry, job }: RequestContext, step: number): void {
  registry.monitor.intend({ request: job, revision: revision + 1, step });
}

/** What came of this request, if an earlier process put its change on disk and was killed before it could reply. */
function madeEarlier(
  open: OpenMatch,
  { registry, job }: RequestContext,
): Pick<Receipt, "revision" | "step" | "refusal"> | undefined {
  const { interrupted } = registry.monitor;
  if (interrupted?.request !== job) return undefined;
  const { revision, step } = interrupted;
  const { undos, match } = open.load();
  return undos.revisionAt(match.stepCount) >= revision ? { revision, step } : undefined;
}

/** It has to fit in a job's name. */
function nameOf(command: Tagged): string {
  const text = JSON.stringify(command);
  return text.length <= HASH_LENGTH ? text : hashOf(text);
}

function whyStale({ revision }: OpenMatch, expected: number | undefined): Refusal | undefined {
  if (expected === undefined || expected === revision) return undefined;
  return { code: "stale-revision", message: `The match is at revision ${revision}, not ${expected}.` };
}

function replyTo({ revision, match }: OpenMatch, refusal: Refusal | undefined): object {
  return { ok: !refusal, revision, step: match.stepCount, refusal };
}
