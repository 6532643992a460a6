import { randomBytes } from "node:crypto";
import { counted } from "@turnlog/base";
import { hasSecrets, seatStyle, startMatch, z } from "@turnlog/engine";
import {
  badParams,
  hashOf,
  MAX_TURN_MS,
  type MatchRegistry,
  type Method,
  method,
  OfMatch,
  RpcError,
} from "@turnlog/server/internal";
import type { Admission, MatchInfo, MatchPlan } from "../protocol.ts";
import { introOf, seatLabelsOf } from "../wording.ts";
import { OccupantSchema, type SeatFiles, type SeatRecord } from "./seat-files.ts";

const CODE_BYTES = 24;
const Key = z.string().min(16).max(200);

export function isShared({ sitters }: Pick<SeatRecord, "sitters">): boolean {
  return sitters.some(({ kind }) => kind === "friend");
}

/**
 * The methods that give out tokens. A match's creator gets only those of their own seats: for a friend's they get an
 * invitation, which one browser can trade for the token. So they cannot look at a friend's cards unnoticed.
 */
export function seatingMethods(files: SeatFiles): Record<"start" | "join" | "info" | "rematch", Method> {
  return {
    start: method(
      z.strictObject({
        game: z.string(),
        setup: z.unknown().optional(),
        seats: z.array(OccupantSchema),
        turnMs: z.int().min(1).max(MAX_TURN_MS).optional(),
        seed: z.string().optional(),
        key: Key,
      }),
      ({ key, seed, ...plan }, { registry }): Admission => {
        const { setup, seats: sitters } = plan;
        if (seed !== undefined && isShared({ sitters }))
          throw badParams("seed: it foretells the dice, so nobody may choose that of a shared match");
        const invitations = sitters.flatMap(({ kind }, seat) =>
          kind === "friend" ? { seat, code: randomBytes(CODE_BYTES).toString("hex") } : [],
        );
        const { match, tokens } = openMatch(
          registry,
          files,
          plan,
          { creator: hashOf(key), setup, sitters, invitations },
          seed,
        );
        const own = tokens.seats.filter((_, seat) => sitters[seat].kind === "me");
        return { match, tokens: own.length > 0 ? own : [tokens.spectator] };
      },
    ),

    join: method(OfMatch.extend({ code: z.string(), key: Key }), ({ match, code, key }, { registry }): Admission => {
      const open = registry.find(match);
      const record = files.read(open.id);
      const invitation = record.invitations.find((other) => hashOf(other.code) === hashOf(code));
      if (!invitation) throw new RpcError("forbidden", "That invitation is not one of this match's.");
      const takenBy = hashOf(key);
      if (invitation.takenBy === undefined) {
        files.write(open.id, {
          ...record,
          invitations: record.invitations.map((other) => (other === invitation ? { ...other, takenBy } : other)),
        });
        registry.touch(open);
      } else if (invitation.takenBy !== takenBy) {
        throw new RpcError(
          "forbidden",
          "Another browser has taken this seat. If that was not yours, ask for a new match.",
        );
      }
      return { match, tokens: [record.tokens.seats[invitation.seat]] };
    }),

    info: method(OfMatch.extend({ key: Key }), ({ match, key }, context): MatchInfo => {
      const { open, viewer } = context.asViewer(match, undefined);
      const { game, names } = open.match;
      const record = files.read(open.id);
      const seat = typeof viewer === "number" ? viewer : undefined;
      const isCreator = record.creator === hashOf(key);
      return {
        game: introOf(game),
        seats: seatLabelsOf(game, names),
        seat,
        hasSecrets: hasSecrets(game),
        isShared: isShared(record),
        setup: isCreator || (seat !== undefined && !hasSecrets(game)) ? record.setup : undefined,
        hasControls: game.controls !== undefined,
        clock: game.controls?.clock,
        anytime: game.anytime ?? [],
        spectatorToken: record.tokens.spectator,
        invitations: isCreator ? record.invitations.filter(({ takenBy }) => !takenBy) : [],
      };
    }),

    rematch: method(OfMatch, ({ match }, context): Admission => {
      const { open, viewer } = context.asViewer(match, undefined);
      const { format, tokens, rematch, isRevealed, ...people } = files.read(open.id);
      let next = rematch;
      if (next === undefined) {
        if (!open.outcome || typeof viewer !== "number")
          throw new RpcError("forbidden", "Only a player can ask for a rematch, and only after the end.");
        const plan = {
          game: open.settings.game,
          setup: people.setup,
          seats: people.sitters,
          turnMs: open.settings.turnMs,
        };
        next = openMatch(context.registry, files, plan, people).match;
        files.write(open.id, { format, tokens, rematch: next, isRevealed, ...people });
      }
      const { seats, spectator } = files.read(next).tokens;
      return { match: next, tokens: [typeof viewer === "number" ? seats[viewer] : spectator] };
    }),
  };
}

function openMatch(
  registry: MatchRegistry,
  files: SeatFiles,
  { game: name, setup, seats, turnMs }: MatchPlan,
  people: Omit<SeatRecord, "format" | "tokens">,
  seed?: string,
): { match: string; tokens: SeatRecord["tokens"] } {
  const game = registry.game(name);
  const names = seats.map((sitter, seat) => sitter.name?.trim() || seatStyle(game, seat).name);
  const bots = seats.map((sitter) => (sitter.kind === "bot" ? sitter.name : null));
  const { players } = startMatch(game, { setup });
  if (players !== seats.length) throw badParams(`seats: this setup has ${counted(players, "seat")}`);
  const { open, tokens } = registry.open(() => startMatch(game, { setup, seed, names }), true, {
    bots: bots.some(Boolean) ? bots : undefined,
    turnMs,
  });
  try {
    if (!tokens) throw new TypeError("A match that is opened with tokens has them.");
    const kept = { seats: [...tokens.seats], spectator: tokens.spectator };
    files.write(open.id, { format: 1, ...people, tokens: kept });
    return { match: open.id, tokens: kept };
  } catch (error) {
    registry.close(open);
    throw error;
  }
}
