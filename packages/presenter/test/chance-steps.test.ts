import { toy } from "@turnlog/fixtures/toy";
import { collect } from "@turnlog/record/internal";
import { startMatch } from "turnlog";
import { formatRecord, openTimeline } from "turnlog/record";
import { expect, test } from "vitest";
import { scanChances } from "../src/index.ts";

/** Three seats pass once each, and the first wins. Any of them may whisper, which nobody sees. */
const game = toy({
  players: () => 3,
  start: () => ({ turn: 0 }),
  active: ({ turn }) => [turn],
  legal: () => [{ type: "pass" }],
  anytime: ["whisper"],
  resolve: ({ emit }, { type }) => emit({ type }),
  reduce: (state, { type }) => void (type === "pass" && state.turn++),
  viewEvent: (event) => (event.type === "pass" ? event : undefined),
  outcome: ({ turn }) => (turn === 3 ? { winners: [0], scores: [3, 1, 2] } : undefined),
});
const even = { isCloser: ({ type }) => type === "pass", chancesOf: () => [1 / 3, 1 / 3, 1 / 3] };
const chancesOf = (match, viewer) =>
  collect(scanChances(openTimeline(game, { file: "match.jsonl", content: formatRecord(match) }), even, viewer));

test("a step that a seat did not see gets no point in its chances", () => {
  const match = startMatch(game);
  match.play(2, { type: "whisper" });
  match.play(0, { type: "pass" });
  expect(chancesOf(match, 1).map(({ step }) => step)).toEqual([0, 2]);
});

test("a seat that left ends with no chance", () => {
  const match = startMatch(game);
  match.leave({ player: 0, cause: "timeout" });
  for (const seat of [0, 1, 2]) match.play(seat, { type: "pass" });
  expect(chancesOf(match, "all").at(-1).chances).toEqual([0, 0, 1]);
});
