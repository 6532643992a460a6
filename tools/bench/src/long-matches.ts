import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createRandom, type Match, startMatch } from "turnlog";
import { alpacaEmblem } from "turnlog/games";

/** A full game of Alpaca Emblem in which nobody attacks, so that it lasts until `isLongEnough`. */
export function endlessMarch(isLongEnough: (steps: number, events: number) => boolean): Match {
  const match = startMatch(alpacaEmblem, { seed: "1", setup: { rounds: null } });
  const random = createRandom("1");
  for (let events = 0; !isLongEnough(match.stepCount, events); ) {
    const [player] = match.active;
    const legal = match.legal(player).filter(({ type }) => type === "move" || type === "endTurn");
    const result = match.play(player, random.pick(legal));
    if (result.ok) events += result.step.events.length;
  }
  return match;
}

/** A path in a folder that goes when the process ends. */
export function scratchFile(name: string): string {
  const folder = mkdtempSync(join(tmpdir(), "turnlog-bench-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return join(folder, name);
}
