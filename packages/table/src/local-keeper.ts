import { PlainKeeper } from "@turnlog/bots/internal";
import type { Leaving, Match, Refusal, Tagged } from "@turnlog/engine";
import type { Ending } from "@turnlog/record";
import type { TableKeeper } from "./table.ts";

/** Keeps a table's match in memory, and tells of each change. */
export class LocalKeeper extends PlainKeeper implements TableKeeper {
  ending: Ending | undefined;

  /** `changed` is given the last step that still stands of those that were there before. */
  constructor(
    match: Match,
    private readonly changed: (from: number) => void,
  ) {
    super(match);
  }

  override play(player: number, command: Tagged, note?: unknown): Refusal | undefined {
    const refusal = super.play(player, command, note);
    if (!refusal) this.changed(this.match.stepCount - 1);
    return refusal;
  }

  override leave(leaving: Leaving): void {
    const { stepCount } = this.match;
    super.leave(leaving);
    this.changed(stepCount);
  }

  end(ending: Ending): void {
    if (ending.end === "finished") return;
    this.ending = ending;
    this.changed(this.match.stepCount);
  }

  undo(): void {
    this.ending = undefined;
    this.match.undo();
    this.changed(this.match.stepCount);
  }
}
