import { startMatch } from "turnlog";
import { playMatch, randomBot } from "turnlog/bots";
import { kuhnPoker, titanDefense } from "turnlog/games";
import { formatRecord, openTimeline } from "turnlog/record";
import { expect, onTestFinished, test, vi } from "vitest";
import { StateOutline } from "../src/index.ts";
import { ReplayController } from "../src/replay/replay-controller.ts";
import { screen } from "./support.ts";

async function opened(game, maxSteps) {
  const match = startMatch(game, { seed: "1" });
  await playMatch(match, Array(match.players).fill(randomBot), { maxSteps });
  const timeline = openTimeline(game, { file: "match.jsonl", content: formatRecord(match) });
  return { timeline, record: timeline.record };
}

function watch(options) {
  const { host, notices, said } = screen();
  const replay = new ReplayController(options, host, notices);
  onTestFinished(() => replay.close());
  return { replay, viewpoint: replay.viewpoint, said };
}

test("moving by event visits every event once, in order, and stops at the end", async () => {
  const { timeline, record } = await opened(titanDefense, 12);
  const { viewpoint } = watch({ timeline, record });
  const visited = [];
  for (viewpoint.moveByEvent(1); viewpoint.event !== undefined; viewpoint.moveByEvent(1)) {
    visited.push(timeline.step(viewpoint.step).events[viewpoint.event]);
  }
  expect(visited).toEqual(Array.from({ length: 12 }, (_, index) => timeline.step(index + 1).events).flat());
  expect(viewpoint.isAtEnd).toBe(true);
});

test("a place outside the record is its nearest end", async () => {
  const { viewpoint } = watch({ ...(await opened(titanDefense, 5)), at: 99 });
  expect(viewpoint.step).toBe(5);
  viewpoint.seek(-3);
  expect(viewpoint.step).toBe(0);
});

test("the viewer goes round the seats and the public, and each is shown only its own view", async () => {
  const { timeline, record } = await opened(kuhnPoker);
  const { replay, viewpoint } = watch({ timeline, record });
  for (const viewer of [0, 1, "public"]) {
    replay.nextViewer();
    expect([viewpoint.viewer, viewpoint.states().after]).toEqual([viewer, kuhnPoker.view(timeline.stateAt(0), viewer)]);
  }
  replay.nextViewer();
  expect(viewpoint.states().after).toEqual(timeline.stateAt(0));
});

test("a search finds the steps that fit, and jumps between them", async () => {
  const { replay, viewpoint } = watch(await opened(titanDefense, 12));
  replay.search.begin("step == 4 || step == 9");
  await vi.waitFor(() => expect([replay.search.hits, viewpoint.step]).toEqual([[4, 9], 4]), 10_000);
  replay.search.jump(1);
  expect(viewpoint.step).toBe(9);
});

test("a record that grows is followed at its end", async () => {
  const longer = await opened(titanDefense, 8);
  async function* updates() {
    yield { ...longer, isFresh: false };
  }
  const { viewpoint } = watch({ ...(await opened(titanDefense, 3)), updates: updates() });
  expect(viewpoint.step).toBe(3);
  await vi.waitFor(() => expect(viewpoint.step).toBe(8), 10_000);
});

test("rules that no longer load are reported, and the place is kept", async () => {
  async function* reloads() {
    yield { error: new Error("syntax error") };
  }
  const { viewpoint, said } = watch({ ...(await opened(titanDefense, 8)), at: 5, reloads: reloads() });
  await vi.waitFor(() => expect(said).toEqual(["syntax error"]), 10_000);
  expect([viewpoint.step, viewpoint.loadError]).toEqual([5, "syntax error"]);
});

test("the state's outline has a row for a piece that left, and leaves the others unchanged", () => {
  const units = [1, 2, 3].map((id) => ({ id, hp: 10 * id }));
  const states = { before: { units, hand: [..."abcd"] }, after: { units: units.slice(1), hand: [..."bd"] } };
  const outline = new StateOutline();
  const changed = outline.rows(states).fields.filter(({ isChanged }) => isChanged);
  expect(changed).toMatchObject([
    { path: ["units"] },
    { path: ["units", "was 0"], before: units[0], after: undefined },
    { path: ["hand"], turnover: { gone: ["a", "c"], come: [] } },
  ]);
  expect(outline.hold(states)).toEqual(["units"]);
});
