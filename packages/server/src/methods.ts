import { type Match, type Refusal, startMatch, type Tagged, type Viewer, z } from "turnlog";
import { formatRecord, openTimeline } from "turnlog/record";
import { counted, jsonSchemasOf } from "#engine";
import { DEFAULT_WAIT_MS, MAX_WAIT_MS } from "./limits.ts";
import type { OpenMatch } from "./matches/open-match.ts";
import type { Visit } from "./matches/visit.ts";
import { type Method, method } from "./method.ts";
import { badParams } from "./rpc/errors.ts";

const Count = z.int().min(0);
const Seed = z.union([z.string(), z.int().transform(String)]);
// The engine checks a command, and refuses a bad one as it does anywhere else.
const Command = z.custom<Tagged>((value) => value !== undefined, "missing");
const AnyViewer = z.custom<Viewer>(
  (value) => typeof value === "number" || value === "public" || value === "all",
  'expected the number of a seat, "public" or "all"',
);
const OfMatch = z.strictObject({ match: z.string() });
const OfViewer = OfMatch.extend({ player: AnyViewer.optional() });

const games = method(z.strictObject({}), (_, { lobby }) => ({
  games: Array.from(lobby.games.values(), (game) => {
    const { name, rulesVersion, summary } = game;
    return { name, rulesVersion, summary, schemas: jsonSchemasOf(game) };
  }),
}));

const create = method(
  z.strictObject({
    game: z.string(),
    seed: Seed.optional(),
    setup: z.unknown().optional(),
    names: z.array(z.string()).optional(),
  }),
  ({ game, ...options }, visit) => openMatch(visit, () => startMatch(visit.lobby.game(game), options)),
);

const view = method(OfViewer, ({ match, player }, visit) => {
  const { open, viewer } = visit.asViewer(match, player);
  return viewOf(open, viewer);
});

const events = method(OfViewer.extend({ since: Count.optional() }), ({ match, player, since }, visit) => {
  const { open, viewer } = visit.asViewer(match, player);
  return { ...positionOf(open), events: open.match.events(viewer, since) };
});

const wait = method(
  OfViewer.extend({ afterRevision: Count.optional(), timeoutMs: Count.max(MAX_WAIT_MS).optional() }),
  ({ match, player, afterRevision, timeoutMs = DEFAULT_WAIT_MS }, visit) => {
    const { open, viewer } = visit.asViewer(match, player);
    return visit.lobby.waiting.wait(open, {
      viewer,
      timeoutMs,
      signal: visit.caller.signal,
      isMet: () => (afterRevision === undefined ? isDue(open.match, viewer) : open.revision > afterRevision),
      answer: (timedOut) => ({ ...viewOf(open, viewer), timedOut }),
    });
  },
);

const play = method(
  OfMatch.extend({ player: z.int().optional(), command: Command, expectRevision: Count.optional() }),
  ({ match, player: named, command, expectRevision }, visit) => {
    const { open, player } = visit.asPlayer(match, named);
    return change(visit, open, expectRevision, () => {
      const result = open.play(player, command);
      return result.ok ? undefined : result.refusal;
    });
  },
);

const undo = method(OfMatch.extend({ expectRevision: Count.optional() }), ({ match, expectRevision }, visit) => {
  const open = visit.asHost(match);
  return change(visit, open, expectRevision, () => {
    if (open.match.stepCount === 0) return { code: "nothing-to-undo", message: "No step has been played." };
    open.undo();
  });
});

const fork = method(OfMatch.extend({ at: Count.optional(), seed: Seed.optional() }), ({ match, at, seed }, visit) => {
  const original = visit.asHost(match).match;
  return openMatch(visit, () => rewound(original, at).fork({ seed }));
});

const record = method(OfMatch, ({ match }, visit) => ({ record: formatRecord(visit.asHost(match).match) }));

const close = method(OfMatch, ({ match }, visit) => {
  visit.lobby.close(visit.asHost(match));
  return { ok: true };
});

export const METHODS: ReadonlyMap<string, Method> = new Map(
  Object.entries({ games, create, view, events, wait, play, undo, fork, record, close }),
);

function openMatch({ lobby, caller }: Visit, start: () => Match): object {
  const { open, tokens } = lobby.open(start, !caller.trusted);
  return { match: open.id, players: open.match.players, ...positionOf(open), tokens };
}

function positionOf({ revision, match }: OpenMatch): { revision: number; step: number } {
  return { revision, step: match.stepCount };
}

function viewOf(open: OpenMatch, viewer: Viewer): object {
  const { match } = open;
  const legal = typeof viewer === "number" ? match.legal(viewer) : [];
  return { ...positionOf(open), view: match.view(viewer), active: match.active, legal, outcome: match.outcome ?? null };
}

function isDue({ active, outcome }: Match, viewer: Viewer): boolean {
  return outcome !== undefined || active.some((seat) => seat === viewer);
}

/** Makes a change, unless the match is not at the revision that the client saw. */
function change(
  visit: Visit,
  open: OpenMatch,
  expected: number | undefined,
  attempt: () => Refusal | undefined,
): object {
  const { revision } = open;
  const refusal =
    expected === undefined || expected === revision
      ? attempt()
      : { code: "stale-revision", message: `The match is at revision ${revision}, not ${expected}.` };
  if (!refusal) visit.lobby.waiting.wake(open);
  return { ok: !refusal, revision: open.revision, step: open.match.stepCount, refusal };
}

function rewound(match: Match, step = match.stepCount): Match {
  if (step > match.stepCount) throw badParams(`at: the match has ${counted(match.stepCount, "step")}`);
  if (step === match.stepCount) return match;
  return openTimeline(match.game, { file: "the match", content: formatRecord(match) }).matchAt(step);
}
