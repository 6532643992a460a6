import { InputError, jsonSchemaOf } from "@turnlog/base";
import { introOf, seatLabelsOf } from "@turnlog/client/internal";
import {
  createRandom,
  type Game,
  type Match,
  SetupError,
  sceneOf,
  seatStyle,
  startMatch,
  type Teams,
} from "@turnlog/engine";
import { eachAlone } from "@turnlog/engine/internal";
import { describeEnding, describeSetupError } from "@turnlog/presenter";
import type { Ending } from "@turnlog/record";
import { gameQuestion } from "@turnlog/server/internal";
import type { GameListing, MatchSummary, ParamsOf, Preview } from "../protocol.ts";

/** So many random steps make a game's picture look like play. */
const SAMPLE_STEPS = { inTurns: 12, inRealTime: 70 };
/** Of the built-in bots, this is the best to meet. */
const STRONG_BOT = "mcts";

/** A summary that has yet to be put into the game's words. */
export interface PlainSummary extends Omit<MatchSummary, "seats" | "result"> {
  readonly names: readonly string[];
  readonly teams?: Teams;
  readonly ending?: Ending;
}

export const gallery = gameQuestion("gallery", (_: object, { games }): GameListing[] =>
  Array.from(games.values(), (game) => ({ ...introOf(game), setupSchema: jsonSchemaOf(game.schemas.setup) })),
);

export const preview = gameQuestion("preview", ({ game: name, setup }: ParamsOf<"preview">, catalogue): Preview => {
  const game = catalogue.game(name);
  const match = startPreview(game, setup);
  const canPlay = (bot: string): boolean => {
    try {
      catalogue.assertSeatable(match, Array(match.players).fill(bot));
      return true;
    } catch {
      return false;
    }
  };
  const bots = catalogue
    .botNamesFor(game)
    .filter(canPlay)
    .sort((left, right) => rankOf(game, left) - rankOf(game, right));
  return { seats: match.names.map((_, seat) => seatStyle(game, seat)), bots, scene: game.scene && sampleScene(match) };
});

export const summaries = gameQuestion("summaries", (plain: readonly PlainSummary[], { games }): MatchSummary[] =>
  plain.flatMap(({ names, teams = eachAlone(names.length), ending, ...summary }) => {
    const game = games.get(summary.game);
    if (!game) return [];
    const result = ending && describeEnding({ game, names, teams }, ending, "public");
    return { ...summary, seats: seatLabelsOf(game, names), result };
  }),
);

function startPreview(game: Game, setup: unknown): Match {
  try {
    return startMatch(game, { setup, seed: "preview" });
  } catch (error) {
    throw error instanceof SetupError ? new InputError(describeSetupError(error)) : error;
  }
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
