// Matches that have no host. Their creator gets the tokens of their own seats only.

import type { Admission, MatchInfo } from "@turnlog/client";
import { MAX_NAME_LENGTH } from "@turnlog/client/internal";
import { z } from "@turnlog/engine";
import type { Seating, Terms } from "../matches/commit.ts";
import type { RequestContext } from "../matches/request-context.ts";
import { grantSeat, hashOf, randomToken, spectatorTokenOf } from "../matches/tokens.ts";
import { badParams, forbidden, RpcError } from "../rpc/errors.ts";
import * as openings from "../rules/openings.ts";
import * as questions from "../rules/questions.ts";
import { newInvitation, openCodes } from "./invitations.ts";
import { Count, Key, type Method, method, OccupantSchema, OfMatch, TimeLimitSchema } from "./method.ts";

/** The records that a server was given from disk, by their ids. */
export type GivenRecords = ReadonlyMap<string, openings.GivenRecord>;

export const start = method(
  TimeLimitSchema.partial().extend({
    game: z.string(),
    setup: z.unknown().optional(),
    seats: z.array(OccupantSchema),
    seed: z.string().optional(),
    key: Key,
  }),
  async ({ game, setup, seats: occupants, turnMs, bankMs, seed, key }, context): Promise<Admission> => {
    const seatsOf = (wanted: string): number[] => occupants.flatMap(({ kind }, seat) => (kind === wanted ? seat : []));
    const invitations = seatsOf("friend").map((seat) => newInvitation(seat, key));
    if (seed !== undefined && invitations.length > 0)
      throw badParams("seed: it foretells the dice, so nobody may choose that of a shared match");
    if (bankMs !== undefined && turnMs === undefined) throw badParams("bankMs: it needs turnMs");
    const bots = occupants.map((occupant) => (occupant.kind === "bot" ? occupant.name : null));
    const timeLimit = turnMs === undefined ? undefined : { turnMs, bankMs };
    const terms = { game, bots: bots.some(Boolean) ? bots : undefined, timeLimit };
    const seating = { creator: hashOf(key), setup, occupants, invitations };
    return admitCreator(context, await deal(context, terms, seating, seed), seating);
  },
);

export const info = method(
  OfMatch.extend({ key: Key.optional() }),
  async ({ match, key = "" }, context): Promise<MatchInfo> => {
    const hosted = await context.enter(match);
    const { seating, tokens } = hosted.head.settings;
    const { token = "" } = context.caller;
    const about = await hosted.ask(questions.about, {});
    const seat = typeof context.role === "number" ? context.role : undefined;
    const isCreator = seating?.creator === hashOf(key);
    return {
      ...about,
      seat,
      isShared: Boolean(seating?.invitations.length),
      setup: isCreator || (seat !== undefined && !about.hasSecrets) ? seating?.setup : undefined,
      friendSeats: isCreator ? seating.invitations.map(({ seat }) => seat) : [],
      spectatorToken: [token, spectatorTokenOf(token)].find((one) => tokens[hashOf(one)] === "spectator"),
      invitations: isCreator ? await openCodes(hosted, key) : [],
    };
  },
);

/** The next match has the same people, who keep their tokens. */
export const rematch = method(OfMatch, async ({ match }, context): Promise<Admission> => {
  const hosted = await context.enter(match);
  const { role } = context;
  const { settings, status } = hosted.head;
  const { game, bots, timeLimit, seating } = settings;
  const tokens = [context.caller.token ?? ""];
  if (!seating) throw forbidden("Only a match that was made by start has a rematch.");
  if (seating.rematch !== undefined) return { match: seating.rematch, tokens };
  if (!status.ending || typeof role !== "number")
    throw forbidden("Only a player can ask for a rematch, and only after the end.");
  if (seating.invitations.some(({ takenBy }) => !takenBy))
    throw forbidden("A friend never took their seat, so there is no rematch. Start a new match.");
  const invitations = seating.invitations.map(({ seat, salt, codes, takenBy }) => ({ seat, salt, codes, takenBy }));
  const access = { tokens: settings.tokens, seating: { ...seating, invitations, isRevealed: undefined } };
  const next = await context.open(await deal(context, { game, bots, timeLimit }, seating), access, [role]);
  await hosted.commit({ settings: { ...settings, seating: { ...seating, rematch: next.id } } }).catch(async (error) => {
    await context.registry.inTurn(next.id, () => context.registry.close(next));
    throw error;
  });
  return { match: next.id, tokens };
});

const PlayFrom = z.strictObject({
  match: z.string().optional(),
  record: z.string().optional(),
  at: Count,
  seat: Count,
  name: z.string().max(MAX_NAME_LENGTH).optional(),
  bot: z.string().optional(),
  seed: z.string().optional(),
  key: Key,
});

export function playFromMethod(records: GivenRecords = new Map()): Method {
  return method(PlayFrom, async ({ match, record = "", at, seed, key, ...solo }, context): Promise<Admission> => {
    if ((match === undefined) === (record === "")) throw badParams("give either match or record");
    const branch = { at, seed, solo };
    const opening = await (match === undefined
      ? context.ask(openings.forkGivenRecord, { record: givenRecord(records, record), branch })
      : forkFinished(context, match, branch));
    const occupants = opening.names.map((name, seat) => ({ kind: seat === solo.seat ? "me" : "bot", name }) as const);
    return admitCreator(context, opening, { creator: hashOf(key), setup: opening.setup, occupants, invitations: [] });
  });
}

export function givenRecord(records: GivenRecords, id: string): openings.GivenRecord {
  const record = records.get(id);
  if (record) return record;
  throw new RpcError("unknownMatch", "This server was not given that record. Name its file to turnlog web.");
}

/** Playing on can bring out any secret of a match, so it is only for a caller who may know them all. */
async function forkFinished(context: RequestContext, id: string, branch: openings.Branch): Promise<openings.Opening> {
  const hosted = await context.enter(id);
  const { seating } = hosted.head.settings;
  if (!seating) context.assertHost();
  if (!hosted.head.status.ending) throw forbidden("You can play from a match only when it is over.");
  const ownsAllSecrets = !seating || (seating.invitations.length === 0 && context.role !== "spectator");
  if (!ownsAllSecrets && !seating.isRevealed && (await hosted.ask(questions.about, {})).hasSecrets)
    throw forbidden("Playing on would show another person's secrets, and no replay has shown them.");
  const opening = await hosted.ask(openings.fork, branch);
  await hosted.reveal();
  return opening;
}

function deal(context: RequestContext, terms: Terms, seating: Seating, seed?: string): Promise<openings.Opening> {
  const names = seating.occupants.map(({ name }) => name?.trim() || null);
  return context.ask(openings.start, { terms, setup: seating.setup, seed, names });
}

/** Opens a match, and gives its creator a token for each of their seats, or else a spectator's. */
async function admitCreator(context: RequestContext, opening: openings.Opening, seating: Seating): Promise<Admission> {
  const own = seating.occupants.flatMap(({ kind }, seat) => (kind === "me" ? seat : []));
  const given = own.length > 0 ? own.map(randomToken) : [randomToken()];
  const grants = given.map((token, at) =>
    at < own.length ? grantSeat(token, own[at]) : { [hashOf(token)]: "spectator" },
  );
  const { id } = await context.open(opening, { tokens: Object.assign({}, ...grants), seating }, own);
  return { match: id, tokens: given };
}
