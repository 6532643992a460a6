import { afterPendingEvents } from "@turnlog/base";
import { commandsFor, hasLeft } from "@turnlog/engine/internal";
import type { OpenMatch } from "./open-match.ts";

interface Clock {
  /** When each seat that must act runs out of time. */
  readonly deadlines: ReadonlyMap<number, number>;
  readonly step: number;
  readonly undos: number;
  readonly timer: NodeJS.Timeout;
}

/** The time limits. They are not saved: nobody could move while the server was down, so a restart begins the turn anew. */
export class Clocks {
  readonly #running = new Map<OpenMatch, Clock>();

  constructor(private readonly onTimeout: (open: OpenMatch, player: number) => void) {}

  /** For each seat its time in milliseconds, or `null` while its clock stands. `undefined` without a time limit. */
  timeLeft(open: OpenMatch): (number | null)[] | undefined {
    if (open.settings.turnMs === undefined) return undefined;
    return open.match.names.map((_, seat) => {
      const deadline = this.#running.get(open)?.deadlines.get(seat);
      return deadline === undefined ? null : Math.max(0, Math.round(deadline - performance.now()));
    });
  }

  /** A seat's time begins when it becomes active, and again with each step of its own but an `anytime` one. */
  changed(open: OpenMatch): void {
    const { turnMs, bots } = open.settings;
    const before = this.#running.get(open);
    this.stop(open);
    if (turnMs === undefined || open.outcome || open.match.stepCount === 0) return;
    const { match, undos } = open.load();
    const { game, stepCount: step } = match;
    const kept = new Map(before?.undos === undos.count ? before.deadlines : []);
    for (let later = (before?.step ?? step) + 1; later <= step; later++) {
      const { player, command } = match.step(later);
      if (!game.anytime?.includes(command.type)) kept.delete(player);
    }
    // A seat that is active with nothing to send waits for another, and cannot be late.
    const due = match.active.filter(
      (seat) => !bots?.[seat] && !hasLeft(match, seat) && commandsFor(game, match, seat).length > 0,
    );
    if (due.length === 0) return;
    const now = performance.now();
    const deadlines = new Map(due.map((seat) => [seat, kept.get(seat) ?? now + turnMs]));
    const [player, deadline] = [...deadlines].reduce((first, other) => (other[1] < first[1] ? other : first));
    // If the server was the slow one, the move is already waiting: let it be read first.
    const timer = setTimeout(() => afterPendingEvents(() => this.#runOut(open, timer, player)), deadline - now);
    this.#running.set(open, { deadlines, step, undos: undos.count, timer: timer.unref() });
  }

  stop(open: OpenMatch): void {
    clearTimeout(this.#running.get(open)?.timer);
    this.#running.delete(open);
  }

  #runOut(open: OpenMatch, timer: NodeJS.Timeout, player: number): void {
    if (this.#running.get(open)?.timer !== timer) return;
    this.stop(open);
    this.onTimeout(open, player);
  }
}
