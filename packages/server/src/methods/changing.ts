import type { SeatView } from "@turnlog/client";
import { seatViewOf } from "@turnlog/client/internal";
import { type Match, type Refusal, type Tagged, z } from "@turnlog/engine";
import { isSeat } from "@turnlog/engine/internal";
import { MAX_REQUEST_ID_LENGTH } from "../limits.ts";
import type { OpenMatch } from "../matches/open-match.ts";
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
    const first = requestId === undefined ? undefined : receipts.find(player, requestId);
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
      if (wantsView) seen = seatViewOf(played, player);
      context.prepareReply(id, revision + 1, { ok: true, revision: revision + 1, step: step + 1, ...seen });
    };
    const beforeKeeping = wantsView || context.registry.monitor.prepare ? look : undefined;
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
    const { revision, step } = positionOf(open);
    context.prepareReply(match, revision + 1, { ok: true, revision: revision + 1, step: step - 1 });
    return replyTo(open, whyStale(open, expectRevision) ?? context.registry.undo(open));
  },
);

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
