// The work that two revisions are compared on. It may use only what the first release has, or that cannot run it.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { type Game, startMatch } from "turnlog";
import { playMatch, randomBot } from "turnlog/bots";
import { alpacaEmblem, connectFour } from "turnlog/games";
import { findSteps, formatRecord, openTimeline, verify, why } from "turnlog/record";
import { endlessMarch, scratchFile } from "../long-matches.ts";
import { once, type Work } from "../measure.ts";
import { BIN } from "../own-process.ts";
import { batch, matchPlayout, simulationPlayout, watchedPlayout } from "../playouts.ts";
import { arena } from "../suites/arena.ts";
import { GAMES } from "../suites/games.ts";
import { FIND, WHY_LIST, WHY_NUMBER } from "../suites/records.ts";
import { search } from "../suites/search.ts";
import { timelineSeeks } from "../suites/seek.ts";

/** A row of the comparison. Work that other processes do has no CPU time here, and is timed by the wall clock. */
export interface Workload {
  readonly title: string;
  readonly clock?: "wall";
  prepare(): Work;
}

const RECORD_EVENTS = 20_000;

function playouts(label: string, game: Game, setup?: unknown): Workload[] {
  return [
    { title: `Playouts, ${label}`, prepare: () => batch(10, () => simulationPlayout(game, setup)) },
    { title: `\`Match.play\`, ${label}`, prepare: () => () => matchPlayout(game, setup) },
    { title: `\`Match.play\` and reading the state, ${label}`, prepare: () => () => watchedPlayout(game, setup) },
  ];
}

function onRecord(title: string, job: (timeline: ReturnType<typeof openTimeline>) => unknown): Workload {
  const prepare = (): Work => {
    const content = formatRecord(endlessMarch((_, events) => events >= RECORD_EVENTS));
    return once(() => job(openTimeline(alpacaEmblem, { file: "long", content })));
  };
  return { title, prepare };
}

function startOf(title: string, args: () => string[]): Workload {
  const prepare = (): Work => {
    const words = [BIN, ...args()];
    return once(() => execFileSync(process.execPath, words, { env: {} }));
  };
  return { title, clock: "wall", prepare };
}

function smallRecord(): string {
  const file = scratchFile("small.jsonl");
  writeFileSync(file, formatRecord(endlessMarch((steps) => steps >= 50)));
  return file;
}

async function randomMatch(): Promise<number> {
  const match = startMatch(connectFour);
  await playMatch(match, [randomBot, randomBot]);
  return match.stepCount;
}

export const WORKLOADS: readonly Workload[] = [
  ...playouts("Connect Four", connectFour),
  { title: "MCTS, Connect Four", prepare: () => search },
  { title: "`playMatch` of random bots, Connect Four", prepare: () => randomMatch },
  ...GAMES.flatMap(([label, game, setup]) => playouts(label, game, setup)),
  { title: "Seek in a record", prepare: timelineSeeks },
  onRecord("Open a record", () => {}),
  onRecord("Open it and `find`", (timeline) => findSteps(timeline, FIND)),
  onRecord("Open it and ask `why` of one number", (timeline) => why(timeline, WHY_NUMBER)),
  onRecord("Open it and ask `why` of a list", (timeline) => why(timeline, WHY_LIST)),
  onRecord("Open it and `verify`", verify),
  { title: "Play 5,000 steps", prepare: () => once(() => endlessMarch((steps) => steps >= 5000)) },
  { title: "`arena` on 2 workers", clock: "wall", prepare: () => arena(2, 20) },
  startOf("Start of `--help`", () => ["--help"]),
  startOf("Start of `show` on a small record", () => ["show", smallRecord()]),
];
