import { expect, test } from "vitest";
// The built-in games are traced from the build's source maps.
import { createRandom, startMatch } from "../dist/packages/engine/src/index.js";
import { builtInGames } from "../dist/packages/games/src/index.js";
import { formatRecord, openTimeline } from "../dist/packages/record/src/index.js";
import { blocksWorthShowing } from "../dist/packages/trace/src/fold.js";
import { rowsOf } from "../dist/packages/trace/src/rows.js";
import { traceStep } from "../dist/packages/trace/src/trace.js";

const MAX_STEPS = 150;

test.each(builtInGames)("probes change no step of $name, and a folded trace is short", async (game) => {
  const match = startMatch(game, { seed: "trace" });
  const random = createRandom("trace");
  while (!match.outcome && match.stepCount < MAX_STEPS) {
    const [player] = match.active;
    match.play(player, random.pick(match.legal(player)));
  }
  const timeline = openTimeline(game, { file: "match.jsonl", content: formatRecord(match) });
  expect(await traceStep(timeline, { step: 0 })).toMatchObject({ error: undefined, differences: [] });
  for (const { step, events } of match.steps) {
    const trace = await traceStep(timeline, { step });
    expect(trace).toMatchObject({ events, refusal: undefined, error: undefined, differences: [] });
    const rows = rowsOf(trace, blocksWorthShowing(trace));
    expect(rows.filter(({ kind }) => kind === "event").map(({ event }) => event)).toEqual([...events.keys()]);
    expect(rows.length, `step ${step}`).toBeLessThanOrEqual(110);
  }
});
