import type { Ending } from "@turnlog/record";
import type { MatchSettings } from "../matches/open-match.ts";
import type { Receipt } from "../matches/receipts.ts";
import type { UndoMark } from "../matches/undos.ts";

/** All that it takes to bring back a match that has no files. The bulk is JSON text, which its keeper never parses. */
export interface MatchBackup {
  readonly id: string;
  readonly settings: MatchSettings;
  changedAt: number;
  readonly history: string;
  /** The steps since `history`. */
  readonly steps: string[];
  readonly undos: readonly UndoMark[];
  readonly receipts: Receipt[];
  forfeit?: Ending;
}

export type BackupChange =
  | { readonly replace: MatchBackup }
  | { readonly remove: string }
  | { readonly extend: string; readonly receipt?: Receipt; readonly forfeit?: Ending };

export function matchOf(change: BackupChange): string {
  if ("replace" in change) return change.replace.id;
  return "remove" in change ? change.remove : change.extend;
}

/** A copy of the matches of a server without a folder, kept outside the process that runs their rules. */
export class Backups {
  readonly #matches = new Map<string, MatchBackup>();

  all(): Iterable<MatchBackup> {
    return this.#matches.values();
  }

  /** `step` is the one that the change adds, or empty. */
  apply(change: BackupChange, step: string): void {
    if ("replace" in change) return void this.#matches.set(change.replace.id, change.replace);
    if ("remove" in change) return void this.#matches.delete(change.remove);
    const { extend, receipt, forfeit } = change;
    const backup = this.#matches.get(extend);
    if (!backup) return;
    if (step) backup.steps.push(step);
    if (receipt) backup.receipts.push(receipt);
    if (forfeit) backup.forfeit = forfeit;
    if (step || forfeit) backup.changedAt = Date.now();
  }
}
