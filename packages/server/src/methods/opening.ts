import { counted } from "@turnlog/base";
import { type Match, seatStyle, startMatch, z } from "@turnlog/engine";
import { jsonSchemasOf } from "@turnlog/engine/internal";
import { MAX_LISTED_TOKENS, MAX_TURN_MS } from "../limits.ts";
import type { MatchRegistry, Seating } from "../matches/match-registry.ts";
import type { OpenMatch } from "../matches/open-match.ts";
import type { RequestContext } from "../matches/request-context.ts";
import { hasAnyOf, hashOf } from "../matches/tokens.ts";
import { positionOf } from "../matches/views.ts";
import { badParams, RpcError } from "../rpc/errors.ts";
import { Count, method, OfMatch } from "./method.ts";

const Seed = z.union([z.string(), z.int().transform(String)]);

/** The parameters that say who sits at a new match, and how long they may take. */
const SeatingParams = z.strictObject({
  bots: z.array(z.string().nullable()).optional(),
  timeLimit: z.strictObject({ turnMs: z.int().min(1).max(MAX_TURN_MS) }).optional(),
});

export const games = method(z.strictObject({}), (_, { registry }) => ({
  games: Array.from(registry.games.values(), (game) => {
    const { name, rulesVersion, summary } = game;
    return { name, rulesVersion, summary, schemas: jsonSchemasOf(game), bots: registry.bots.namesFor(game) };
  }),
}));

export const create = method(
  SeatingParams.extend({
    game: z.string(),
    seed: Seed.optional(),
    setup: z.unknown().optional(),
    names: z.array(z.string()).optional(),
  }),
  ({ game: name, bots, timeLimit, ...options }, context) => {
    const start = (): Match => {
      const game = context.registry.game(name);
      const match = startMatch(game, options);
      if (options.names || bots?.length !== match.players) return match;
      const names = bots.map((bot, seat) => bot ?? seatStyle(game, seat).name);
      return startMatch(game, { ...options, names });
    };
    return openMatch(context, start, { bots, turnMs: timeLimit?.turnMs });
  },
);

export const fork = method(
  SeatingParams.extend({ match: z.string(), at: Count.optional(), seed: Seed.optional() }),
  ({ match: id, at, seed, bots, timeLimit }, context) => {
    const original = context.asHost(id);
    const { match } = original;
    if (at !== undefined && at > match.stepCount) {
      throw badParams(`at: the match has ${counted(match.stepCount, "step")}`);
    }
    context.registry.allowReplayOf(original);
    return openMatch(context, () => match.fork({ at, seed }), { bots, turnMs: timeLimit?.turnMs });
  },
);

export const list = method(
  z.strictObject({ tokens: z.array(z.string()).max(MAX_LISTED_TOKENS).optional() }),
  ({ tokens }, { registry, isOperator }) => {
    if (!tokens && !isOperator) {
      throw new RpcError("forbidden", 'Listing every match needs the operator\'s token. Give your own as "tokens".');
    }
    const hashes = tokens && new Set(tokens.map(hashOf));
    const matches = registry.matches().filter(({ settings }) => !hashes || hasAnyOf(hashes, settings.tokenHashes));
    return { matches: matches.map((open) => summaryOf(open, registry)) };
  },
);

export const close = method(OfMatch, ({ match }, context) => {
  const open = context.isOperator ? context.registry.find(match) : context.asHost(match);
  context.prepareReply(match, "closed", { ok: true });
  context.registry.close(open);
  return { ok: true };
});

function openMatch(context: RequestContext, start: () => Match, seating: Seating): object {
  let result = {};
  context.registry.open(start, !context.caller.trusted, seating, (id, { players, stepCount: step }, tokens) => {
    result = { match: id, players, revision: step, step, tokens };
    context.prepareReply(id, step, result);
  });
  return result;
}

/** What anyone at a match may know of it. */
function summaryOf(open: OpenMatch, registry: MatchRegistry): object {
  const { game, bots } = open.settings;
  const known = { match: open.id, game, bots, changedAt: new Date(open.changedAt).toISOString() };
  registry.monitor.allow(0);
  try {
    const { players, names, active } = open.match;
    const { outcome = null } = open;
    const connected = registry.subscriptions.connected(open);
    return { ...known, players, names, ...positionOf(open), active: outcome ? [] : active, outcome, connected };
  } catch {
    // One damaged match must not hide the others. Any call on it says what is wrong.
    return { ...known, damaged: true };
  }
}
