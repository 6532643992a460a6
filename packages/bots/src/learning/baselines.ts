import { type Bot, type Game, metricOf, type Worth, worthOf } from "@turnlog/engine";
import { Tournament } from "../arena/tournament.ts";
import { includedBot } from "../included.ts";
import { mean } from "../search/statistics.ts";
import { parseSpec } from "../specs.ts";
import { ClusteredMean, type Interval } from "../statistics/clustered-mean.ts";

const MAX_MATCHES = 400;
const MAX_OWN_BOTS = 3;
const SEARCH = "mcts:iterations=100";

/** How a bot did beside another. */
export interface Baseline {
  /** The other's spec. */
  readonly bot: string;
  /** How many matches the time allowed. */
  readonly matches: number;
  /** The share of the wins that went to the bot: 0.5 is even. In a game of one side, its mean score. `null` with no match. */
  readonly score: number | null;
  /** The 95% interval of `score`. */
  readonly interval: Interval | null;
  /** In a game of one side, the other's mean score. */
  readonly botScore?: number | null;
  /** Where sides play for their scores: by how much the bot's was higher than the other's, on average. */
  readonly lead?: { readonly mean: number | null; readonly interval: Interval | null };
  /** Matches that reached the limit on steps. Each counts as a draw. */
  readonly unfinished: number;
}

export interface BaselineOptions {
  readonly setup: unknown;
  readonly seed: string;
  /** For each baseline. A match that is under way by then is dropped. */
  readonly timeMs: number;
  readonly signal: AbortSignal;
  onProgress(share: number, note: string): void;
}

/** Plays a bot against `random`, the game's own bots and, if the game can be searched, a short search. */
export async function playBaselines(game: Game, bot: Bot, options: BaselineOptions): Promise<Baseline[]> {
  const own = Object.keys(game.bots ?? {}).slice(0, MAX_OWN_BOTS);
  const specs = [...new Set(["random", ...own, ...(game.view && !game.imagine ? [] : [SEARCH])])];
  const baselines: Baseline[] = [];
  for (const [index, spec] of specs.entries()) {
    options.onProgress(index / specs.length, `against ${spec}`);
    // Node 20 may collect an `AbortSignal.timeout` that only `AbortSignal.any` holds, and it then never fires.
    const time = new AbortController();
    const timer = setTimeout(() => time.abort(), options.timeMs);
    const signal = AbortSignal.any([options.signal, time.signal]);
    baselines.push(await playAgainst(game, bot, spec, { ...options, signal }).finally(() => clearTimeout(timer)));
  }
  return baselines;
}

async function playAgainst(
  game: Game,
  bot: Bot,
  spec: string,
  { setup, seed, signal }: BaselineOptions,
): Promise<Baseline> {
  const tournament = new Tournament(game, { bots: ["policy", spec], seed, setup });
  const { players, teams, round } = tournament;
  const named = parseSpec(spec);
  const other = named.kind === "named" && includedBot(game, named.name, named.options, players);
  if (!other) throw new RangeError(`${spec} is not an included bot`);
  const [ours, theirs, leads] = [new ClusteredMean(), new ClusteredMean(), new ClusteredMean()];
  let [matches, unfinished, isScored] = [0, 0, false];
  // Only whole rounds count, in which the bots have had the same seats.
  while (matches < MAX_MATCHES) {
    const results = [];
    for (let index = matches; index < matches + round.length && !signal.aborted; index++) {
      const { result, error } = await tournament.play(index, [bot, other], signal);
      if (error) throw error;
      results.push(result);
    }
    if (signal.aborted) break;
    for (const result of results) {
      const lineup = tournament.lineupOf(result.index);
      const worths = teams.map(([seat]) => worthOf({ teams, departures: result.left }, result, seat));
      if (result.end === "stopped") unfinished++;
      if (teams.length > 1) {
        const own = worths.filter((_, side) => lineup[teams[side][0]] === 0);
        ours.add(
          matches,
          own.reduce((sum, { share }) => sum + share, 0),
        );
        if (result.scores && metricOf(game, players) === "score") {
          const others = worths.filter((worth) => !own.includes(worth));
          leads.add(matches, meanScoreOf(own) - meanScoreOf(others));
        }
      } else {
        isScored ||= worths[0].score !== undefined;
        (lineup[0] === 0 ? ours : theirs).add(matches, worths[0].score ?? worths[0].share);
      }
    }
    matches += round.length;
  }
  const figures = {
    bot: spec,
    matches,
    score: ours.mean,
    interval: isScored ? ours.interval : ours.shareInterval,
    lead: leads.count > 0 ? { mean: leads.mean, interval: leads.interval } : undefined,
    unfinished,
  };
  return teams.length > 1 ? figures : { ...figures, botScore: theirs.mean };
}

function meanScoreOf(worths: readonly Worth[]): number {
  return mean(worths.map(({ score = 0 }) => score));
}
