import { type Game, type Step, startMatch, type Tagged } from "@turnlog/engine";
import type { Timeline } from "@turnlog/record";
import { decisionOf } from "./decision.ts";
import { type ProbedGame, probedCopyOf } from "./probed-game.ts";
import { listening } from "./probes.ts";

/** All that it takes to play a match again. */
export interface Playthrough {
  readonly setup: unknown;
  readonly seed: string;
  readonly moves: readonly { readonly player: number; readonly command: Tagged }[];
}

/** Told after the start, and after each step, which statements and branches ran for the first time in the match. */
export type OnReached = (step: Step | undefined, branches: readonly number[]) => void;

/** Finds which of a game's statements a match runs, and which ways its conditions go. Each has a number. */
export class BranchCoverage {
  private constructor(private readonly probed: ProbedGame) {}

  static async of(game: Game): Promise<BranchCoverage> {
    return new BranchCoverage(await probedCopyOf(game));
  }

  ofPlaythrough({ setup, seed, moves }: Playthrough, onReached: OnReached): void {
    this.#follow(onReached, (game, ran) => {
      const match = startMatch(game, { setup, seed });
      ran(undefined);
      for (const { player, command } of moves) {
        const result = match.play(player, command);
        if (!result.ok) return;
        ran(result.step);
      }
    });
  }

  ofRecord(timeline: Timeline, onReached: OnReached): void {
    this.#follow(onReached, (game, ran) => {
      for (let step = 0; step <= timeline.length; step++) {
        const result = decisionOf(timeline, { step }).decide(game);
        ran(result?.ok ? result.step : undefined);
      }
    });
  }

  /** Where a statement or a branch stands. */
  placeOf(branch: number): { file: string; line: number } {
    const { file, line } = this.probed.sites[Math.floor(branch / 2)];
    return { file, line };
  }

  #follow(onReached: OnReached, play: (game: Game, ran: (step: Step | undefined) => void) => void): void {
    const seen = new Uint8Array(2 * this.probed.sites.length);
    const fresh: number[] = [];
    listening(
      (probe, site, value) => {
        if (probe !== "test" && probe !== "statement" && probe !== "continuation" && probe !== "call") return;
        const branch = 2 * site + (probe === "test" && value ? 1 : 0);
        if (!seen[branch]) fresh.push(branch);
        seen[branch] = 1;
      },
      () => play(this.probed.game, (step) => onReached(step, fresh.splice(0))),
    );
  }
}
