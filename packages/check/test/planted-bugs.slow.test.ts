import { startMatch } from "turnlog";
import { CheckError, checkGame } from "turnlog/check";
import { openTimeline } from "turnlog/record";
import { expect, test } from "vitest";
import { PLANTED_BUGS } from "./planted-bugs.ts";
import { PLANTED_CARD_BUGS } from "./planted-card-bugs.ts";

const CARD_BUGS = PLANTED_CARD_BUGS.map((bug) => ({ ...bug, longest: 15 }));

test("there are at least 25 planted bugs, in eight games, and 12 more in the three card games", () => {
  expect(PLANTED_BUGS.length).toBeGreaterThanOrEqual(25);
  expect(new Set(PLANTED_BUGS.map(({ game }) => game.name)).size).toBe(8);
  expect(CARD_BUGS.length).toBeGreaterThanOrEqual(12);
  expect(new Set(CARD_BUGS.map(({ game }) => game.name)).size).toBe(3);
});

test.for([...PLANTED_BUGS, ...CARD_BUGS])("$game.name: $name", async ({ game, law, shortest, longest, options }) => {
  const error = await checkGame(game, { seed: "1", bail: true, shrinkTimeMs: 600_000, ...options }).catch(
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(CheckError);
  const { failure } = error;
  expect(failure.law).toBe(law);
  if (shortest !== undefined) expect(failure.steps).toBe(shortest);
  if (longest !== undefined) expect(failure.steps).toBeLessThanOrEqual(longest);

  const timeline = openTimeline(game, { file: "failure.jsonl", content: failure.record });
  expect(timeline.length).toBe(failure.steps);
  expect(timeline.warnings).toEqual([]);
  expect(timeline.record.ending).toMatchObject({ end: "error", reason: expect.stringContaining(law) });

  if (!law.includes("invariant: ") || failure.steps > 30) return;
  const steps = failure.record
    .trim()
    .split("\n")
    .slice(1, -1)
    .map((line) => JSON.parse(line));
  expect(breaksLaw(game, failure, steps)).toBe(true);
  for (const index of steps.keys()) expect(breaksLaw(game, failure, steps.toSpliced(index, 1))).toBe(false);
});

/** Whether the steps are a legal match that breaks one of the game's own invariants, by the public engine alone. */
function breaksLaw(game, { law, seed, setup }, steps) {
  const name = law.slice(law.indexOf(": ") + 2);
  const match = startMatch(game, { seed, setup });
  for (const { player, command } of steps) {
    const before = match.state;
    const seat = match.active.includes(player) || game.anytime?.includes(command.type) ? player : match.active[0];
    const result = match.play(seat, command);
    if (!result.ok) return false;
    const holds =
      game.invariants[name]?.(match.state) ?? game.stepInvariants[name]({ ...result.step, before, after: match.state });
    if (!holds) return true;
  }
  return false;
}
