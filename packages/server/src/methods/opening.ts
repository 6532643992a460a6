import { z } from "@turnlog/engine";
import { MAX_LISTED_TOKENS } from "../limits.ts";
import type { Role } from "../matches/commit.ts";
import type { Registry } from "../matches/registry.ts";
import type { RequestContext } from "../matches/request-context.ts";
import { hashOf, randomToken } from "../matches/tokens.ts";
import { forbidden } from "../rpc/errors.ts";
import * as openings from "../rules/openings.ts";
import * as questions from "../rules/questions.ts";
import { Count, method, OfMatch, TimeLimitSchema } from "./method.ts";

const Seed = z.union([z.string(), z.int().transform(String)]);

/** The parameters that say who sits at a new match, and how long they may take. */
const TermsParams = z.strictObject({
  bots: z.array(z.string().nullable()).optional(),
  timeLimit: TimeLimitSchema.optional(),
});

export const games = method(z.strictObject({}), async (_, context) => ({
  games: await context.ask(questions.games, {}),
}));

export const create = method(
  TermsParams.extend({
    game: z.string(),
    seed: Seed.optional(),
    setup: z.unknown().optional(),
    names: z.array(z.string()).optional(),
  }),
  async ({ game, bots, timeLimit, ...options }, context) =>
    openMatch(context, await context.ask(openings.start, { terms: { game, bots, timeLimit }, ...options })),
);

export const fork = method(
  TermsParams.extend({ match: z.string(), at: Count.optional(), seed: Seed.optional() }),
  async ({ match, at, ...branch }, context) => {
    const hosted = await context.asHost(match);
    return openMatch(context, await hosted.ask(openings.fork, { ...branch, at: at ?? hosted.head.status.step }));
  },
);

export const list = method(
  z.strictObject({ tokens: z.array(z.string()).max(MAX_LISTED_TOKENS).optional() }),
  async ({ tokens }, { registry, isOperator }) => {
    if (!tokens && !isOperator) {
      throw forbidden('Listing every match needs the operator\'s token. Give your own as "tokens".');
    }
    const tokenHashes = tokens?.map(hashOf);
    const matches: object[] = [];
    for (const id of await registry.store.find({ tokenHashes }))
      matches.push(...(await listingOf(registry, id, tokenHashes)));
    return { matches };
  },
);

export const close = method(OfMatch, async ({ match }, context) => {
  const hosted = await (context.isOperator ? context.registry.load(match) : context.enter(match));
  if (!context.isOperator) context.assertHost();
  await context.registry.close(hosted);
  return { ok: true };
});

/** The tokens are known only to the caller, and only this once. */
async function openMatch(context: RequestContext, opening: openings.Opening): Promise<object> {
  const { names } = opening;
  const hashes: Record<string, Role> = {};
  const issue = (role: Role): string => {
    const token = randomToken();
    hashes[hashOf(token)] = role;
    return token;
  };
  const tokens = context.caller.trusted
    ? undefined
    : { host: issue("host"), seats: names.map((_, seat) => issue(seat)), spectator: issue("spectator") };
  const { id, log } = await context.open(opening, { tokens: hashes });
  return { match: id, players: names.length, ...log.positionOf("all"), tokens };
}

/** What the holder of these tokens may know of a match, or else the operator. */
async function listingOf(registry: Registry, id: string, hashes: readonly string[] | undefined): Promise<object[]> {
  // One damaged match must not hide the others. Any call on it says what is wrong.
  const log = await registry.peek(id).catch(() => "damaged" as const);
  if (log === "damaged") return [{ match: id, damaged: true }];
  if (!log) return [];
  const { game, names, bots, tokens } = log.head.settings;
  const { active, ending } = log.head.status;
  const roles = hashes?.map((hash) => tokens[hash]) ?? ["host"];
  const viewer = roles.includes("host") ? "all" : (roles.find((role) => typeof role === "number") ?? "public");
  const changedAt = new Date(log.changedAtFor(viewer)).toISOString();
  const connected = await registry.connectedTo(id);
  const known = { match: id, game, bots, changedAt, players: names.length, names };
  return [{ ...known, ...log.positionOf(viewer), active, outcome: ending?.outcome ?? null, connected }];
}
