import { PlainKeeper } from "@turnlog/bots/internal";
import type { Leaving, Match, Refusal, Tagged } from "@turnlog/engine";
import type { Ending } from "@turnlog/record";
import type { TableKeeper } from "./table.ts";

/** Keeps a table's match in memory, and tells of each change. */
export class LocalKeeper extends PlainKeeper implements TableKeeper {
  ending: Ending | undefined;

  constructor(
    match: Match,
    private readonly changed: () => void,
  ) {
    super(match);
  }

  override play(player: number, command: Tagged, note?: unknown): Refusal | undefined {
    const refusal = super.play(player, command, note);
    if (!refusal) this.changed();
    return refusal;
  }

  override leave(leaving: Leaving): void {
    super.leave(leaving);
    this.changed();
  }

  end(ending: Ending): void {
    if (ending.end === "finished") return;
    this.ending = ending;
    this.changed();
  }

  undo(): void {
    this.ending = undefined;
    this.match.undo();
    this.changed();
  }
}
