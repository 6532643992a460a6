import type { Leaving, Match, Refusal, Tagged } from "@turnlog/engine";
import type { Ending } from "@turnlog/record";
import type { TableKeeper } from "@turnlog/table";
import { type Monitor, replayingTimeOf } from "../monitor.ts";
import type { OpenMatch } from "./open-match.ts";

/** What a keeper needs of the registry. */
interface Announcer {
  readonly monitor: Monitor;
  /** Notes a change, which the next `announce` tells of. */
  changed(open: OpenMatch): void;
  announce(): void;
}

/** Makes a table's changes to a match that the server holds. */
export class ServedKeeper implements TableKeeper {
  constructor(
    private readonly open: OpenMatch,
    private readonly registry: Announcer,
  ) {}

  get match(): Match {
    return this.open.match;
  }

  get ending(): Ending | undefined {
    return this.open.forfeit;
  }

  play(player: number, command: Tagged, note?: unknown): Refusal | undefined {
    const result = this.open.play({ player, command, note });
    return result.ok ? void this.registry.changed(this.open) : result.refusal;
  }

  leave(leaving: Leaving): void {
    this.open.leave(leaving);
    this.registry.changed(this.open);
  }

  /** A stored match closes its own record when the rules end it. */
  end(ending: Ending): void {
    if (ending.end !== "forfeit") return;
    this.open.endByForfeit(ending);
    this.registry.changed(this.open);
  }

  undo(): void {
    this.registry.monitor.allow(replayingTimeOf(this.match.stepCount));
    this.open.undo();
    this.registry.changed(this.open);
  }

  run<T>(job: string, work: () => T): T {
    try {
      this.registry.monitor.begin(`${job} ${this.open.id} ${this.open.revision}`);
      return work();
    } finally {
      this.registry.announce();
    }
  }
}
