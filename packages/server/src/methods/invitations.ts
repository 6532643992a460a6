// The creator of a match with no host gets an invitation for each friend's seat, which one key can trade for the seat's
// token. So they cannot look at a friend's cards unnoticed.

import type { Admission, InvitationInfo } from "@turnlog/client";
import { z } from "@turnlog/engine";
import { MAX_REINVITATIONS } from "../limits.ts";
import type { Invitation, Settings } from "../matches/commit.ts";
import type { HostedMatch } from "../matches/hosted-match.ts";
import { derivedToken, grantSeat, hashOf, randomToken } from "../matches/tokens.ts";
import { badParams, forbidden, RpcError } from "../rpc/errors.ts";
import * as questions from "../rules/questions.ts";
import { Count, Key, method, OfMatch } from "./method.ts";

const OfInvitation = OfMatch.extend({ code: z.string(), key: Key });

export const invitation = method(OfInvitation, async ({ match, code, key }, { registry }): Promise<InvitationInfo> => {
  const hosted = await registry.load(match);
  const { settings } = hosted.head;
  const { seat, takenBy } = invitationOf(settings, code);
  const { game, seats } = await hosted.ask(questions.about, {});
  const isCreator = settings.seating?.creator === hashOf(key);
  const holder = takenBy === hashOf(key) ? "you" : "another";
  return { game, seats, seat, isCreator, takenBy: takenBy ? holder : undefined };
});

export const join = method(OfInvitation, async ({ match, code, key }, { registry }): Promise<Admission> => {
  const hosted = await registry.load(match);
  const { settings } = hosted.head;
  const found = invitationOf(settings, code);
  const { seat, takenBy = hashOf(key) } = found;
  if (takenBy !== hashOf(key))
    throw forbidden("Another browser has taken this seat. If that was not yours, ask for a new link.");
  const token = derivedToken(key, code);
  if (settings.tokens[hashOf(token)] !== seat) {
    const tokens = { ...settings.tokens, ...grantSeat(token, seat) };
    const next = withInvitation({ ...settings, tokens }, { ...found, takenBy });
    await hosted.commit({ settings: next }, { arrived: [seat] });
  }
  return { match, tokens: [token] };
});

/** Whoever held the seat may have seen its secrets, so every update from then on says that it changed hands. */
export const reinvite = method(OfMatch.extend({ seat: Count, key: Key }), async ({ match, seat, key }, context) => {
  const hosted = await context.enter(match);
  const { settings, status } = hosted.head;
  if (settings.seating?.creator !== hashOf(key)) throw forbidden("Only the match's creator can invite someone.");
  const old = settings.seating.invitations.find((one) => one.seat === seat);
  if (!old) throw badParams("seat: it is not a friend's");
  if (status.ending) throw forbidden("The match is over.");
  if (await hosted.ask(questions.hasPlayed, { seat }))
    throw forbidden("That seat has been played, so it stays with its holder.");
  const renewals = (old.renewals ?? 0) + 1;
  if (renewals > MAX_REINVITATIONS)
    throw new RpcError("limitExceeded", `A seat may be offered again ${MAX_REINVITATIONS} times. Start a new match.`);
  const next = { ...newInvitation(seat, key), renewals, hasChangedHands: old.hasChangedHands || !!old.takenBy };
  const tokens = Object.fromEntries(Object.entries(settings.tokens).filter(([, role]) => role !== seat));
  await hosted.commit({ settings: withInvitation({ ...settings, tokens }, next) }, { awaited: [seat] });
  return { seat, code: derivedToken(key, next.salt) };
});

export function newInvitation(seat: number, creatorKey: string): Invitation {
  const salt = randomToken();
  return { seat, salt, codes: [hashOf(derivedToken(creatorKey, salt))] };
}

/** The code for each empty seat. An invitation from an earlier release gets a second, as its first cannot be told again. */
export async function openCodes(hosted: HostedMatch, creatorKey: string): Promise<{ seat: number; code: string }[]> {
  const open = [];
  for (const one of hosted.head.settings.seating?.invitations ?? []) {
    if (one.takenBy) continue;
    const code = derivedToken(creatorKey, one.salt);
    if (!one.codes.includes(hashOf(code))) {
      const codes = [...one.codes, hashOf(code)];
      await hosted.commit({ settings: withInvitation(hosted.head.settings, { ...one, codes }) });
    }
    open.push({ seat: one.seat, code });
  }
  return open;
}

function invitationOf({ seating }: Settings, code: string): Invitation {
  const found = seating?.invitations.find(({ codes }) => codes.includes(hashOf(code)));
  if (found) return found;
  throw forbidden("That invitation is not one of this match's. Ask for a new link.");
}

function withInvitation(settings: Settings, changed: Invitation): Settings {
  const { seating } = settings;
  if (!seating) return settings;
  const invitations = seating.invitations.map((one) => (one.seat === changed.seat ? changed : one));
  return { ...settings, seating: { ...seating, invitations } };
}
