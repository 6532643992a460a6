import crowd from "@turnlog/fixtures/crowd";
import { startMatch } from "turnlog";
import { formatRecord, openTimeline } from "turnlog/record";
import { expect, test } from "vitest";

test("checkpoints that share the parts of a large state give each step's own, as a copy to change", () => {
  const match = startMatch(crowd, { seed: "1", setup: { units: 2000, hits: 20 } });
  for (let step = 0; step < 50; step++) match.play(0, { type: "hit" });
  const timeline = openTimeline(crowd, { file: "crowd", content: formatRecord(match) });
  for (const step of [48, 24, 36, 50, 12, 24]) {
    const state = timeline.stateAt(step);
    expect(JSON.stringify(state)).toBe(JSON.stringify(match.stateAt(step)));
    for (const unit of state.units) unit.hp = 0;
  }
});
