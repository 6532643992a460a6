import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pig from "@turnlog/fixtures/pig";
import { createRandom, startMatch } from "turnlog";
import { onTestFinished } from "vitest";

export { pig };

/** Plays more steps, choosing by the step's number alone, so that a resumed match chooses as an unbroken one does. */
export function playOn(match, steps) {
  for (let played = 0; played < steps && !match.outcome; played++) {
    const [player] = match.active;
    match.play(player, createRandom(`choice ${match.stepCount}`).pick(match.legal(player)));
  }
  return match;
}

export function endlessPig(steps = 0, game = pig) {
  return playOn(startMatch(game, { seed: "42", setup: { goal: 1_000_000 }, names: ["Ana", "Bø 🦙"] }), steps);
}

/** A path in a folder that goes when the test ends. */
export function scratchFile(name = "match.jsonl") {
  const folder = mkdtempSync(join(tmpdir(), "turnlog-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return join(folder, name);
}
