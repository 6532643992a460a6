import { policyJudge } from "@turnlog/bots/internal";
import { startMatch } from "turnlog";
import { train } from "turnlog/bots";
import { ticTacToe } from "turnlog/games";
import { formatRecord } from "turnlog/record";
import { expect, test } from "vitest";
import { viewerOf } from "./support/screens.ts";

const { policy } = await train(ticTacToe, { games: 500, seed: "1" });
const judgeFor = (timeline) =>
  policyJudge(ticTacToe, { teams: timeline.teams, state: timeline.stateAt(0) }, policy, "it");

// O leaves the middle column open at step 4, and X takes it.
const match = startMatch(ticTacToe, { seed: "1" });
for (const [step, cell] of [4, 0, 1, 3, 7].entries()) match.play(step % 2, { type: "mark", cell });
const record = { file: "match.jsonl", content: formatRecord(match) };

test("the viewer draws each side's chances over people's match, and goes to where they swung", async () => {
  const viewer = await viewerOf(ticTacToe, record, { judgeFor });
  await viewer.sees(/Chances to win: ▲ swung most at step [\d, ]+.*\nX +\d+% [▁-█]+█\nO +\d+% [▁-█]+▁\n +▲/);
  expect(await viewer.press("s")).toMatch(/a swing here, [XO] \d+% → \d+%/);
  expect(await viewer.press("end")).toMatch(/X 100% .*\nO +0% /);
  expect(await viewer.press("s")).toContain("No swing is marked after this step.");
});

test("a seat's view does not give away the chances to come", async () => {
  const viewer = await viewerOf(ticTacToe, record, { judgeFor, viewer: 0 });
  await viewer.sees(/Chances to win ─+\nX +\d+% [▁-█]{1,14} *\n/);
});
