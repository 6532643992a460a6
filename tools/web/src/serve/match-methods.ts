import { seatLabel, z } from "@turnlog/engine";
import { formatRecord, openTimeline } from "@turnlog/record";
import {
  Count,
  METHODS,
  type Method,
  method,
  OfMatch,
  type OpenMatch,
  type RequestContext,
  RpcError,
} from "@turnlog/server/internal";
import { FORFEITED } from "@turnlog/table";
import type { Replay } from "../page-data.ts";
import { replayHtml } from "../page-html.ts";
import type { ChangeReply, LogPage, PromptReply, ResultOf } from "../protocol.ts";
import { replayOf } from "../replay/replay.ts";
import { NO_PROMPT, promptFor } from "./prompt.ts";
import { logOf } from "./screen.ts";
import type { SeatFiles } from "./seat-files.ts";
import { isShared } from "./seating-methods.ts";

/** Far longer than drawing a step for one viewer takes. */
const DRAWING_MS = 20;
const REVEALED = {
  code: "revealed",
  message: "The replay has shown this match's secrets and dice, so it cannot be undone.",
};

export const log: Method = method(OfMatch.extend({ last: Count }), ({ match, last }, context): LogPage => {
  const { open, viewer } = context.asViewer(match, undefined);
  return logOf(open.match, viewer, 0, Math.min(last, open.match.stepCount));
});

export const prompt: Method = method(
  OfMatch.extend({
    cursor: z.strictObject({ x: z.int(), y: z.int() }),
    selection: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])),
  }),
  ({ match, ...input }, context): PromptReply => {
    const { open, player } = context.asPlayer(match, undefined);
    return !open.outcome && open.match.active.includes(player) ? promptFor(open.match, player, input) : NO_PROMPT;
  },
);

/** The server's own, except that the first step, which starts the clocks, waits for everyone to be there. */
export const play: Method = method(z.looseObject({ match: z.string() }), (params, context) => {
  const { open, player } = context.asPlayer(params.match, undefined);
  const { turnMs, bots } = open.settings;
  const { game, names, stepCount } = open.match;
  if (turnMs === undefined || stepCount > 0) return METHODS.play(params, context);
  const present = [player, ...context.registry.subscriptions.connected(open)];
  const absent = names.findIndex((_, seat) => !bots?.[seat] && !present.includes(seat));
  if (absent < 0) return METHODS.play(params, context);
  const message = `The first move starts the clocks, so it waits for ${seatLabel(game, names, absent)} to come.`;
  return { ok: false, revision: open.revision, step: 0, refusal: { code: "player-absent", message } };
});

export function undo(files: SeatFiles): Method {
  return method(OfMatch, ({ match }, context): ChangeReply => {
    const { open } = context.asPlayer(match, undefined);
    const record = files.read(open.id);
    if (isShared(record)) throw new RpcError("forbidden", "Nobody may undo in a match with a friend.");
    if (record.isRevealed) return { revision: open.revision, refusal: REVEALED };
    if (open.forfeit) return { revision: open.revision, refusal: FORFEITED };
    const undone = context.registry.tableOf(open).undo();
    const refusal = undone ? undefined : { code: "nothing-to-undo", message: "There is nothing to undo." };
    return { revision: open.revision, refusal };
  });
}

export const resign: Method = method(OfMatch, ({ match }, context): ChangeReply => {
  const { open, player } = context.asPlayer(match, undefined);
  context.registry.tableOf(open).leave({ player, cause: "resigned" });
  return { revision: open.revision };
});

export function replay(files: SeatFiles): Method {
  return method(OfMatch, ({ match }, context): Replay => replayIn(reveal(match, context, files), context));
}

export function download(files: SeatFiles): Method {
  const Params = OfMatch.extend({ format: z.enum(["html", "jsonl"]) });
  return method(Params, ({ match, format }, context): ResultOf<"download"> => {
    const open = reveal(match, context, files);
    return { text: format === "html" ? replayHtml(replayIn(open, context)) : formatRecord(open.match, open.forfeit) };
  });
}

/** A match that is over, whose every secret is about to be told. */
function reveal(id: string, context: RequestContext, files: SeatFiles): OpenMatch {
  const { open } = context.asViewer(id, undefined);
  if (!open.outcome)
    throw new RpcError("forbidden", "The replay shows every secret, so it opens only when the match is over.");
  const record = files.read(id);
  if (!record.isRevealed) files.write(id, { ...record, isRevealed: true });
  context.registry.allowReplayOf(open);
  return open;
}

function replayIn({ match, forfeit }: OpenMatch, { registry }: RequestContext): Replay {
  registry.monitor.allow(match.stepCount * (match.players + 2) * DRAWING_MS);
  return replayOf(openTimeline(match.game, { file: "the match", content: formatRecord(match, forfeit) }), "all").replay;
}
