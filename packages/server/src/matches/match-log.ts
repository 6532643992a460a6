import type { Viewer } from "@turnlog/engine";
import { isUnseenBy, Revisions } from "@turnlog/table";
import { MAX_KEPT_REFUSALS } from "../limits.ts";
import { type Clocks, clocksAfter } from "./clocks.ts";
import type { Change, Commit, Receipt, Settings, Status } from "./commit.ts";

/** How a match stands after some commits. */
export interface Head {
  readonly version: number;
  readonly settings: Settings;
  readonly status: Status;
  readonly clocks?: Clocks;
  /** When its record last changed. */
  readonly changedAt: number;
}

export function headAfter(head: Head | undefined, commit: Commit): Head {
  const { version, at, change, settings = head?.settings } = commit;
  const status = change?.status ?? head?.status;
  if (!settings || !status || version !== (head?.version ?? 0) + 1) {
    throw new RangeError(`commit ${(head?.version ?? 0) + 1} is missing`);
  }
  const clocks = clocksAfter(head?.clocks, settings, commit);
  return { version, settings, status, clocks, changedAt: !head || change?.revisions.length ? at : head.changedAt };
}

/** What a match's commits add up to. It runs no rule. */
export class MatchLog {
  head!: Head;
  readonly changes: Change[] = [];
  readonly revisions = new Revisions();
  /** How many steps have been taken back. */
  undoneSteps = 0;
  /** The edition of the rules that is known to have decided its last steps. Under any other, a worker decides them again. */
  checkedUnder: string | undefined;
  readonly #receipts = new Map<string, Receipt>();
  readonly #refusals: number[] = [];
  /** For each viewer that did not see the latest changes, when it last saw one. */
  readonly #lastSeenAt = new Map<Viewer, number>();

  constructor(
    readonly id: string,
    commits: readonly Commit[],
  ) {
    for (const commit of commits) this.apply(commit);
  }

  apply(commit: Commit): void {
    const { change, receipts = [] } = commit;
    const before: Head | undefined = this.head;
    this.head = headAfter(before, commit);
    for (const receipt of receipts) {
      const { player, requestId, refusal } = receipt;
      this.#receipts.set(JSON.stringify([player, requestId]), receipt);
      if (refusal) this.#refusals[player] = (this.#refusals[player] ?? 0) + 1;
    }
    if (change) this.changes.push(change);
    if (!change?.revisions.length) return;
    for (const revision of change.revisions) {
      this.revisions.add(revision);
      if (revision.type === "undo") this.undoneSteps++;
    }
    for (const viewer of [...this.head.settings.names.keys(), "public" as const]) {
      if (!before || !isUnseenBy(viewer, change.revisions)) this.#lastSeenAt.delete(viewer);
      else if (!this.#lastSeenAt.has(viewer)) this.#lastSeenAt.set(viewer, before.changedAt);
    }
  }

  /** When the match last changed, as far as a viewer knows. */
  changedAtFor(viewer: Viewer): number {
    return this.#lastSeenAt.get(viewer) ?? this.head.changedAt;
  }

  positionOf(viewer: Viewer): { revision: number; step: number } {
    const { revision, step } = this.revisions.of(viewer);
    return { revision, step };
  }

  /** Each seat has its own ids. */
  receiptOf(player: number, requestId: Receipt["requestId"]): Receipt | undefined {
    return this.#receipts.get(JSON.stringify([player, requestId]));
  }

  /** Steps are bounded by the game, but a seat could be refused without end. */
  hasRoomForRefusal(player: number): boolean {
    return (this.#refusals[player] ?? 0) < MAX_KEPT_REFUSALS;
  }
}
