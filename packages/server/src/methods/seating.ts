// Matches that have no host. The creator gets the tokens of their own seats only. For a friend's they get an invitation,
// which one key can trade for the token, so they cannot look at a friend's cards unnoticed.

import type { Admission, InvitationInfo, MatchInfo } from "@turnlog/client";
import { MAX_NAME_LENGTH } from "@turnlog/client/internal";
import { z } from "@turnlog/engine";
import { MAX_REINVITATIONS } from "../limits.ts";
import type { Invitation, Seating, Settings } from "../matches/commit.ts";
import type { HostedMatch } from "../matches/hosted-match.ts";
import type { RequestContext } from "../matches/request-context.ts";
import { derivedToken, grantSeat, hashOf, randomToken, spectatorTokenOf } from "../matches/tokens.ts";
import { badParams, RpcError } from "../rpc/errors.ts";
import * as questions from "../rules/questions.ts";
import { Count, type Method, method, OccupantSchema, OfMatch, TimeLimitSchema } from "./method.ts";

/** A secret that a browser or an app keeps, by which the server knows it again. */
const Key = z.string().min(16).max(200);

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
    if (seed !== undefined && invitations.length > 0) {
      throw badParams("seed: it foretells the dice, so nobody may choose that of a shared match");
    }
    if (bankMs !== undefined && turnMs === undefined) throw badParams("bankMs: it needs turnMs");
    const own = seatsOf("me");
    const given = own.length > 0 ? own.map(randomToken) : [randomToken()];
    const grants =
      own.length > 0 ? own.map((seat, at) => grantSeat(given[at], seat)) : [{ [hashOf(given[0])]: "spectator" }];
    const bots = occupants.map((occupant) => (occupant.kind === "bot" ? occupant.name : null));
    const settings = {
      game,
      bots: bots.some(Boolean) ? bots : undefined,
      timeLimit: turnMs === undefined ? undefined : { turnMs, bankMs },
      tokens: Object.assign({}, ...grants),
      seating: { creator: hashOf(key), setup, occupants, invitations },
    };
    return { match: (await openSeated(context, settings, own, seed)).id, tokens: given };
  },
);

const OfInvitation = OfMatch.extend({ code: z.string(), key: Key });

export const invitation = method(OfInvitation, async ({ match, code, key }, { registry }): Promise<InvitationInfo> => {
  const { settings } = (await registry.load(match)).hosted.head;
  const { seat, takenBy } = invitationOf(settings, code);
  const { game, seats } = (
    await registry.rules.deciders.ask(questions.about, { game: settings.game, names: settings.names })
  ).result;
  const holder = takenBy === hashOf(key) ? "you" : "another";
  return {
    game,
    seats,
    seat,
    isCreator: settings.seating?.creator === hashOf(key),
    takenBy: takenBy ? holder : undefined,
  };
});

export const join = method(OfInvitation, async ({ match, code, key }, { registry }): Promise<Admission> => {
  const { hosted } = await registry.load(match);
  const { settings } = hosted.head;
  const invitation = invitationOf(settings, code);
  const { seat, takenBy = hashOf(key) } = invitation;
  if (takenBy !== hashOf(key)) {
    throw new RpcError("forbidden", "Another browser has taken this seat. If that was not yours, ask for a new link.");
  }
  const token = derivedToken(key, code);
  if (settings.tokens[hashOf(token)] !== seat) {
    const tokens = { ...settings.tokens, ...grantSeat(token, seat) };
    await hosted.commit({
      settings: withInvitation({ ...settings, tokens }, { ...invitation, takenBy }),
      arrived: [seat],
    });
  }
  return { match, tokens: [token] };
});

/** Whoever held the seat may have seen its secrets, so every update from then on says that it changed hands. */
export const reinvite = method(OfMatch.extend({ seat: Count, key: Key }), async ({ match, seat, key }, context) => {
  const { hosted } = await context.asViewer(match);
  const { settings, status } = hosted.head;
  const { seating } = settings;
  if (seating?.creator !== hashOf(key)) throw new RpcError("forbidden", "Only the match's creator can invite someone.");
  const old = seating.invitations.find((invitation) => invitation.seat === seat);
  if (!old) throw badParams("seat: it is not a friend's");
  if (status.ending) throw new RpcError("forbidden", "The match is over.");
  if ((await hosted.ask(questions.hasPlayed, { seat })).result) {
    throw new RpcError("forbidden", "That seat has been played, so it stays with its holder.");
  }
  const formerHolders = (old.formerHolders ?? 0) + (old.takenBy ? 1 : 0);
  if (formerHolders > MAX_REINVITATIONS) {
    throw new RpcError("limitExceeded", `A seat may change hands ${MAX_REINVITATIONS} times. Start a new match.`);
  }
  const next = { ...newInvitation(seat, key), formerHolders };
  const tokens = Object.fromEntries(Object.entries(settings.tokens).filter(([, role]) => role !== seat));
  await hosted.commit({ settings: withInvitation({ ...settings, tokens }, next), awaited: [seat] });
  return { seat, code: codeOf(next, key) };
});

export const info = method(
  OfMatch.extend({ key: Key.optional() }),
  async ({ match, key = "" }, context): Promise<MatchInfo> => {
    const { hosted, viewer } = await context.asViewer(match);
    const { game, names, seating, tokens } = hosted.head.settings;
    const { result: about } = await context.registry.rules.deciders.ask(questions.about, { game, names });
    const seat = typeof viewer === "number" ? viewer : undefined;
    const isCreator = seating?.creator === hashOf(key);
    const open = isCreator ? seating.invitations.filter(({ takenBy }) => !takenBy) : [];
    for (const invitation of open) {
      // An invitation from before codes were derived gets a second code, since its first cannot be told again.
      const codes = [...new Set([...invitation.codes, hashOf(codeOf(invitation, key))])];
      if (codes.length > invitation.codes.length)
        await hosted.commit({ settings: withInvitation(hosted.head.settings, { ...invitation, codes }) });
    }
    const { token = "" } = context.caller;
    const spectatorToken = [token, spectatorTokenOf(token)].find((one) => tokens[hashOf(one)] === "spectator");
    return {
      ...about,
      seat,
      isShared: Boolean(seating?.invitations.length),
      setup: isCreator || (seat !== undefined && !about.hasSecrets) ? seating?.setup : undefined,
      spectatorToken,
      friendSeats: isCreator ? seating.invitations.map((invitation) => invitation.seat) : [],
      invitations: open.map((invitation) => ({ seat: invitation.seat, code: codeOf(invitation, key) })),
    };
  },
);

/** The next match has the same people, who keep their tokens. */
export const rematch = method(OfMatch, async ({ match }, context): Promise<Admission> => {
  const { hosted, viewer } = await context.asViewer(match);
  const { settings, status } = hosted.head;
  const { seating } = settings;
  const tokens = [context.caller.token ?? ""];
  if (!seating) throw new RpcError("forbidden", "Only a match that was made by start has a rematch.");
  if (seating.rematch !== undefined) return { match: seating.rematch, tokens };
  if (!status.ending || typeof viewer !== "number") {
    throw new RpcError("forbidden", "Only a player can ask for a rematch, and only after the end.");
  }
  if (seating.invitations.some(({ takenBy }) => !takenBy)) {
    throw new RpcError("forbidden", "A friend never took their seat, so there is no rematch. Start a new match.");
  }
  const invitations = seating.invitations.map(({ formerHolders: _, ...invitation }) => invitation);
  const again = { ...settings, seating: { ...seating, invitations, isRevealed: undefined } };
  const next = await openSeated(context, again, [viewer]);
  await hosted.commit({ settings: { ...settings, seating: { ...seating, rematch: next.id } } }).catch(async (error) => {
    await context.registry.queue.run([next.id], () => context.registry.close(next));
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

/** The method `playFrom`, on a server that was given these records from disk. */
export function playFromMethod(records: ReadonlyMap<string, questions.GivenRecord> = new Map()): Method {
  return method(PlayFrom, async ({ match, record, at, seed, key, ...solo }, context): Promise<Admission> => {
    const { registry, owner } = context;
    const branch = { at, seed, solo };
    let opening: questions.Opening;
    if (match !== undefined && record === undefined) opening = await forkFinished(match, branch, context);
    else if (match === undefined && record !== undefined) {
      const params = { record: givenRecord(records, record), branch };
      opening = (await registry.rules.deciders.ask(questions.forkRecord, params)).result;
    } else throw badParams("give either match or record");
    const { terms, setup, names, change } = opening;
    const occupants = names.map((name, seat) => ({ kind: seat === solo.seat ? "me" : "bot", name }) as const);
    const seating = { creator: hashOf(key), setup, occupants, invitations: [] };
    const token = randomToken();
    const settings = { ...terms, names, tokens: grantSeat(token, solo.seat), seating, owner };
    return { match: (await registry.create(settings, change)).id, tokens: [token] };
  });
}

export function givenRecord(records: ReadonlyMap<string, questions.GivenRecord>, id: string): questions.GivenRecord {
  const record = records.get(id);
  if (record) return record;
  throw new RpcError("unknownMatch", "This server was not given that record. Name its file to turnlog web.");
}

/** Playing on can bring out any secret of a match, so it is only for a caller who may know them all. */
async function forkFinished(id: string, branch: questions.Branch, context: RequestContext): Promise<questions.Opening> {
  const { hosted } = await context.enter(id);
  const { game, names, seating } = hosted.head.settings;
  if (!seating) context.assertHost();
  if (!hosted.head.status.ending) throw new RpcError("forbidden", "You can play from a match only when it is over.");
  const { hasSecrets } = (await context.registry.rules.deciders.ask(questions.about, { game, names })).result;
  if (hasSecrets && seating?.invitations.length && !seating.isRevealed) {
    throw new RpcError("forbidden", "Playing on would show a friend's secrets, and no replay has shown them.");
  }
  const { result } = await hosted.ask(questions.fork, branch);
  await hosted.reveal();
  return result;
}

function invitationOf({ seating }: Settings, code: string): Invitation {
  const found = seating?.invitations.find(({ codes }) => codes.includes(hashOf(code)));
  if (found) return found;
  throw new RpcError("forbidden", "That invitation is not one of this match's. Ask for a new link.");
}

async function openSeated(
  { registry, owner }: RequestContext,
  settings: Omit<Settings, "names"> & { seating: Seating },
  present: readonly number[],
  seed?: string,
): Promise<HostedMatch> {
  const { game, bots, timeLimit, seating } = settings;
  const names = seating.occupants.map(({ name }) => name?.trim() || null);
  const params = { terms: { game, bots, timeLimit }, setup: seating.setup, seed, names };
  const { result } = await registry.rules.deciders.ask(questions.start, params);
  return registry.create({ ...settings, names: result.names, owner }, result.change, present);
}

function newInvitation(seat: number, key: string): Invitation {
  const salt = randomToken();
  return { seat, salt, codes: [hashOf(codeOf({ salt }, key))] };
}

function codeOf({ salt }: Pick<Invitation, "salt">, creatorKey: string): string {
  return derivedToken(creatorKey, salt);
}

function withInvitation(settings: Settings, invitation: Invitation): Settings {
  const { seating } = settings;
  if (!seating) return settings;
  const invitations = seating.invitations.map((other) => (other.seat === invitation.seat ? invitation : other));
  return { ...settings, seating: { ...seating, invitations } };
}
