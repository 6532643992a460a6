import { z } from "@turnlog/engine";
import {
  forbidden,
  type GivenRecord,
  givenRecord,
  type HostedMatch,
  hashOf,
  METHODS,
  type Method,
  method,
  OfMatch,
  playFromMethod,
  type RequestContext,
} from "@turnlog/server/internal";
import * as lobby from "./lobby-questions.ts";
import * as questions from "./match-questions.ts";

const MOST_ADMISSIONS = 200;

/** The module that the server's workers load. */
export const PAGE_EXTENSION: string = new URL("./extension.js", import.meta.url).href;

// The page's access policy: these would give a browser a host's token, or a match's seed.
const { create: _create, fork: _fork, record: _record, ...allowed } = METHODS;

const Admissions = z.array(z.object({ match: z.string(), tokens: z.array(z.string()) })).max(MOST_ADMISSIONS);
const Cursor = z.strictObject({ x: z.int(), y: z.int() });
const Selection = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]));

/** The server's methods that a browser may call, and the page's own. Whoever knows a record's id may see all of it. */
export function pageMethods(records: ReadonlyMap<string, GivenRecord>): Readonly<Record<string, Method>> {
  const recordReplay = method(z.strictObject({ record: z.string() }), async ({ record }, context) => {
    return context.ask(questions.recordReplay, givenRecord(records, record));
  });
  return { ...allowed, ...DRAWING_METHODS, recordReplay, playFrom: playFromMethod(records) };
}

/** These draw and word things for the page. */
const DRAWING_METHODS: Readonly<Record<string, Method>> = {
  gallery: method(z.strictObject({}), async (_, context) => ({
    games: await context.ask(lobby.gallery, {}),
  })),

  preview: method(z.strictObject({ game: z.string(), setup: z.unknown().optional() }), async (params, context) =>
    context.ask(lobby.preview, params),
  ),

  summaries: method(z.strictObject({ admissions: Admissions }), async ({ admissions }, context) => {
    const plain: lobby.PlainSummary[] = [];
    for (const admission of admissions) {
      // A match that is gone or damaged must not hide the others.
      const log = await context.registry.peek(admission.match).catch(() => undefined);
      const roles = admission.tokens.flatMap((token) => log?.head.settings.tokens[hashOf(token)] ?? []);
      if (!log || roles.length === 0) continue;
      const { game, names } = log.head.settings;
      const { active, ending, teams } = log.head.status;
      const viewer = typeof roles[0] === "number" ? roles[0] : "public";
      const progress = { step: log.positionOf(viewer).step, changedAt: log.changedAtFor(viewer) };
      plain.push({
        admission,
        game,
        names,
        teams,
        ending,
        ...progress,
        isMyTurn: active.some((seat) => roles.includes(seat)),
      });
    }
    return { matches: await context.ask(lobby.summaries, plain) };
  }),

  prompt: method(OfMatch.extend({ cursor: Cursor, selection: Selection }), async ({ match, ...input }, context) => {
    const { hosted, player } = await context.asPlayer(match);
    return hosted.ask(questions.prompt, { player, ...input });
  }),

  replay: method(OfMatch, async ({ match }, context) => (await reveal(match, context)).ask(questions.replay, {})),

  download: method(OfMatch.extend({ format: z.enum(["html", "jsonl"]) }), async ({ match, format }, context) => {
    const hosted = await reveal(match, context);
    return hosted.ask(questions.download, { format });
  }),
};

/** A match that is over, whose every secret is about to be told. That is noted first, so that it cannot be undone. */
async function reveal(id: string, context: RequestContext): Promise<HostedMatch> {
  const { hosted } = await context.asViewer(id);
  const { settings, status } = hosted.head;
  if (!settings.seating) throw forbidden("That match has a host, who alone may see its record.");
  if (!status.ending) throw forbidden("The replay shows every secret, so it opens only when the match is over.");
  await hosted.reveal();
  return hosted;
}
