import type { Bot, Game } from "turnlog";
import { runArena } from "turnlog/bots";
import { type Measurement, rounded } from "./measure.ts";

export interface Contender {
  readonly name: string;
  readonly bot: Bot;
}

/** The CPU seconds that a job takes, beside its result. */
export async function timed<T>(job: () => Promise<T>): Promise<[T, number]> {
  const before = process.cpuUsage();
  const result = await job();
  const { user, system } = process.cpuUsage(before);
  return [result, (user + system) / 1e6];
}

/** One bot's strength beside another's. All but the time is the same on any machine. */
export async function duel(game: Game, ours: Contender, theirs: Contender, games: number): Promise<Measurement> {
  const bots = { ours: ours.bot, theirs: theirs.bot };
  const [report, seconds] = await timed(() => runArena(game, { bots, games, seed: "1", metric: "wins" }));
  const [{ wins, draws, losses, meanScore, meanScoreInterval }, other] = report.bots;
  const work = `${ours.name} at ${game.name}, ${rounded(seconds / games)} s a match`;
  if (report.winsBySeat.length === 1) {
    const ours = `mean score ${rounded(meanScore ?? 0)} (${meanScoreInterval?.map(rounded).join(" to ")}) in ${games / 2}`;
    const ratio = `${rounded((meanScore ?? 0) / (other.meanScore ?? 0))}× the score`;
    return { work, ours, beside: `${theirs.name}, ${rounded(other.meanScore ?? 0)}`, ratio };
  }
  const { share = 0, interval = [] } = report.headToHead[0][1] ?? {};
  const ratio = `${percent(share)} (${interval.map(percent).join(" to ")})`;
  return { work, ours: `${wins}–${draws}–${losses}`, beside: theirs.name, ratio };
}

/** One of a game's own bots. */
export function ownBot(game: Game, name: string): Contender {
  const bot = game.bots?.[name];
  if (!bot) throw new RangeError(`${game.name} has no bot ${name}`);
  return { name: `\`${name}\``, bot };
}

function percent(share: number): string {
  return `${Math.round(100 * share)}%`;
}
