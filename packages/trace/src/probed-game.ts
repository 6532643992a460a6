import type { Game } from "@turnlog/engine";
import { recompileGame } from "@turnlog/loader";
import { installProbes, type SiteTable } from "./probes.ts";

/** A second copy of a game, compiled with probes. The game that other tools use never has any. */
export interface ProbedGame extends SiteTable {
  readonly game: Game;
}

const copies = new WeakMap<Game, Promise<ProbedGame>>();

/** The probed copy of a game that is built in, or was loaded from a file. */
export function probedCopyOf(game: Game): Promise<ProbedGame> {
  const copy = copies.get(game) ?? compile(game);
  copies.set(game, copy);
  return copy;
}

async function compile(original: Game): Promise<ProbedGame> {
  // The parser is slow to load, and the viewer should not wait for it.
  const { instrument } = await import("./instrument.ts");
  const table: SiteTable = { sites: [], declarations: [] };
  installProbes();
  const { game } = await recompileGame(original, (source, file) => instrument(source, file, table));
  return { game, ...table };
}
