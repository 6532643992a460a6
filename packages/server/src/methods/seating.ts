// Matches that have no host. The creator gets the tokens of their own seats only. For a friend's they get an invitation,
// which one key can trade for the token, so they cannot look at a friend's cards unnoticed.

import type { Admission, MatchInfo } from "@turnlog/client";
import { z } from "@turnlog/engine";
import type { Invitation, Seating, Settings } from "../matches/commit.ts";
import type { HostedMatch } from "../matches/hosted-match.ts";
import type { RequestContext } from "../matches/request-context.ts";
import { derivedToken, grantSeat, hashOf, randomToken, spectatorTokenOf } from "../matches/tokens.ts";
import { badParams, RpcError } from "../rpc/errors.ts";
import * as questions from "../rules/questions.ts";
import { method, OccupantSchema, OfMatch, TimeLimitSchema } from "./method.ts";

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

export const join = method(
  OfMatch.extend({ code: z.string(), key: Key }),
  async ({ match, code, key }, { registry }): Promise<Admission> => {
    const { hosted } = await registry.load(match);
    const { settings } = hosted.head;
    const invitation = settings.seating?.invitations.find(({ codes }) => codes.includes(hashOf(code)));
    if (!invitation) throw new RpcError("forbidden", "That invitation is not one of this match's. Ask for a new link.");
    const { seat, takenBy = hashOf(key) } = invitation;
    if (takenBy !== hashOf(key)) {
      throw new RpcError(
        "forbidden",
        "Another browser has taken this seat. If that was not yours, ask for a new match.",
      );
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
  },
);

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
  const next = await openSeated(context, { ...settings, seating: { ...seating, isRevealed: undefined } }, [viewer]);
  await hosted.commit({ settings: { ...settings, seating: { ...seating, rematch: next.id } } }).catch(async (error) => {
    await context.registry.queue.run([next.id], () => context.registry.close(next));
    throw error;
  });
  return { match: next.id, tokens };
});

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
