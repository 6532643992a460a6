// The work that two revisions are compared on. It may use only what the first release has, or that cannot run it.

import { writeFileSync } from "node:fs";
import { type Game, startMatch } from "turnlog";
import { playMatch, randomBot } from "turnlog/bots";
import { alpacaEmblem, connectFour, harbour, hearts } from "turnlog/games";
import { findSteps, formatRecord, openTimeline, verify, why } from "turnlog/record";
import { endlessMarch, scratchFile } from "../long-matches.ts";
import { once, type Work } from "../measure.ts";
import { BIN } from "../own-process.ts";
import { batch, matchPlayout, simulationPlayout, watchedPlayout } from "../playouts.ts";
import { searches, THROUGH_A_MATCH } from "../searches.ts";
import { arena } from "../suites/arena.ts";
import { GAMES } from "../suites/games.ts";
import { vectorEnvs } from "../suites/python.ts";
import { FIND, WHY_NUMBER } from "../suites/records.ts";
import { timelineSeeks } from "../suites/seek.ts";
import { editAndRun, starting } from "../suites/start.ts";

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
    { title: `Match.play, ${label}`, prepare: () => () => matchPlayout(game, setup) },
    { title: `Reading the state after each step, ${label}`, prepare: () => () => watchedPlayout(game, setup) },
  ];
}

function onRecord(title: string, job: (timeline: ReturnType<typeof openTimeline>) => unknown): Workload {
  const prepare = (): Work => {
    const content = formatRecord(endlessMarch((_, events) => events >= RECORD_EVENTS));
    return once(() => job(openTimeline(alpacaEmblem, { file: "long", content })));
  };
  return { title, prepare };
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
  { title: "MCTS, Connect Four", prepare: () => searches(connectFour, [0]) },
  { title: "MCTS, Hearts", prepare: () => searches(hearts, THROUGH_A_MATCH) },
  { title: "MCTS, Harbour", prepare: () => searches(harbour, THROUGH_A_MATCH) },
  { title: "Hearts from Python", clock: "wall", prepare: () => vectorEnvs()("hearts") },
  ...playouts("Hearts", hearts),
  ...playouts("Harbour", harbour),
  { title: "`playMatch` of random bots, Connect Four", prepare: () => randomMatch },
  ...GAMES.flatMap(([label, game, setup]) => playouts(label, game, setup)),
  { title: "Seek in a record", prepare: timelineSeeks },
  onRecord("Open a record", () => {}),
  onRecord("Open it and `find`", (timeline) => findSteps(timeline, FIND)),
  onRecord("Open it and ask `why` of one number", (timeline) => why(timeline, WHY_NUMBER)),
  onRecord("Open it and ask `why` of a list", (timeline) => why(timeline, "units")),
  onRecord("Open it and `verify`", verify),
  { title: "Play 5,000 steps", prepare: () => once(() => endlessMarch((steps) => steps >= 5000)) },
  { title: "`arena` on 2 workers", clock: "wall", prepare: () => arena(2, 20) },
  { title: "Start of `--help`", clock: "wall", prepare: () => starting(BIN, "--help") },
  { title: "Start of `show` on a small record", clock: "wall", prepare: () => starting(BIN, "show", smallRecord()) },
  { title: "Start of `run` on a game that was just edited", clock: "wall", prepare: editAndRun },
];
