import { GO, toy } from "@turnlog/fixtures/toy";
import { startMatch } from "turnlog";
import { formatRecord, openTimeline } from "turnlog/record";
import { expect, test } from "vitest";
import { trackOf } from "../src/replay/track.ts";

const game = toy({
  players: () => 2,
  anytime: ["hide"],
  resolve: ({ emit }, { type }) => emit({ type }),
  view: () => ({}),
  viewEvent: (event, viewer) => (event.type === "hide" && viewer !== 1 ? undefined : event),
  imagine: () => ({}),
});
const judge = { isCloser: () => true, chancesOf: () => [0.5, 0.5] };

test("a seat's track is the same whatever steps it did not see, chances included", () => {
  const trackAfter = (hidden) => {
    const match = startMatch(game, { seed: "1" });
    match.play(0, GO);
    for (let count = 0; count < hidden; count++) expect(match.play(1, { type: "hide" }).ok).toBe(true);
    const timeline = openTimeline(game, { file: "match.jsonl", content: formatRecord(match) });
    return trackOf(timeline, { viewer: 0, isDetailed: true, skipsUnseen: true, room: Infinity, judge }).track;
  };
  expect(trackAfter(0).chances.forecasts.map(({ step }) => step)).toEqual([0, 1]);
  expect(trackAfter(2)).toEqual(trackAfter(0));
});
