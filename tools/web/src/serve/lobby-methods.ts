import { jsonSchemaOf } from "@turnlog/base";
import { createRandom, type Game, type Match, sceneOf, seatStyle, startMatch, z } from "@turnlog/engine";
import { type MatchRegistry, type Method, method, roleOf } from "@turnlog/server/internal";
import type { MatchSummary, Preview, ResultOf } from "../protocol.ts";
import { introOf, seatLabelsOf } from "../wording.ts";
import { resultNow } from "./screen.ts";

/** So many random steps make a game's picture look like play. */
const SAMPLE_STEPS = { inTurns: 12, inRealTime: 70 };
/** Of the built-in bots, this is the best to meet. */
const STRONG_BOT = "mcts";
const MOST_ADMISSIONS = 200;

export const games: Method = method(
  z.strictObject({}),
  (_, { registry }): ResultOf<"games"> => ({
    games: Array.from(registry.games.values(), (game) => ({
      ...introOf(game),
      setupSchema: jsonSchemaOf(game.schemas.setup),
    })),
  }),
);

export const preview: Method = method(
  z.strictObject({ game: z.string(), setup: z.unknown().optional() }),
  ({ game: name, setup }, { registry }): Preview => {
    const game = registry.game(name);
    const match = startMatch(game, { setup, seed: "preview" });
    const seats = match.names.map((_, seat) => seatStyle(game, seat));
    return { seats, bots: botsFor(match, registry), scene: game.scene && sampleScene(match) };
  },
);

export const summaries: Method = method(
  z.strictObject({
    admissions: z.array(z.object({ match: z.string(), tokens: z.array(z.string()) })).max(MOST_ADMISSIONS),
  }),
  ({ admissions }, { registry }): ResultOf<"summaries"> => ({
    matches: admissions.flatMap((admission): MatchSummary[] => {
      registry.monitor.allow(0);
      try {
        const open = registry.find(admission.match);
        const roles = admission.tokens.map((token) => roleOf(token, open.settings.tokenHashes));
        if (roles.every((role) => role === undefined)) return [];
        const { game, names, stepCount: step, active } = open.match;
        const result = resultNow(open, "public")?.text;
        const isMyTurn = result === undefined && active.some((seat) => roles.includes(seat));
        return [
          {
            admission,
            game: game.name,
            seats: seatLabelsOf(game, names),
            step,
            changedAt: open.changedAt,
            isMyTurn,
            result,
          },
        ];
      } catch {
        // A match that is gone or damaged must not hide the others.
        return [];
      }
    }),
  }),
);

function botsFor(match: Match, { bots }: MatchRegistry): string[] {
  const canPlay = (name: string): boolean => {
    try {
      bots.assertSeatable(
        match,
        match.names.map(() => name),
      );
      return true;
    } catch {
      return false;
    }
  };
  return bots
    .namesFor(match.game)
    .filter(canPlay)
    .sort((left, right) => rankOf(match.game, left) - rankOf(match.game, right));
}

function rankOf(game: Game, bot: string): number {
  return Object.hasOwn(game.bots ?? {}, bot) ? 0 : bot === STRONG_BOT ? 1 : 2;
}

function sampleScene(match: Match): Preview["scene"] {
  const random = createRandom("preview");
  const steps = match.game.controls?.clock?.realTime ? SAMPLE_STEPS.inRealTime : SAMPLE_STEPS.inTurns;
  try {
    while (match.stepCount < steps && match.active.length > 0) {
      const player = random.pick(match.active);
      const legal = match.legal(player);
      if (!match.play(player, random.pick(legal)).ok) break;
    }
  } catch {
    // A fault in the rules will show itself in play. It need not keep the match from starting.
  }
  return sceneOf(match.game, match.state, 0);
}
