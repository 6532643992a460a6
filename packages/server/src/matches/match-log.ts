import type { Viewer } from "@turnlog/engine";
import { Revisions } from "@turnlog/table";
import { MAX_KEPT_REFUSALS } from "../limits.ts";
import { type Change, type Commit, type Head, headAfter, type Receipt } from "./commit.ts";

/** What a match's commits add up to. It runs no rule. */
export class MatchLog {
  head: Head;
  readonly changes: Change[] = [];
  readonly revisions = new Revisions();
  /** How many steps have been taken back. */
  undoneSteps = 0;
  readonly #receipts = new Map<string, Receipt>();
  readonly #refusals: number[] = [];
  /** For each viewer that did not see the latest changes, the head before them. */
  readonly #earlierHeads = new Map<Viewer, Head>();

  constructor(
    readonly id: string,
    [first, ...rest]: readonly Commit[],
  ) {
    this.head = headAfter(undefined, first);
    this.#take(first);
    for (const commit of rest) this.apply(commit);
  }

  apply(commit: Commit): void {
    const before = this.head;
    const viewers: Viewer[] = [...before.settings.names.keys(), "public"];
    const revisions = viewers.map((viewer) => this.revisions.of(viewer).revision);
    this.head = headAfter(before, commit);
    this.#take(commit);
    if (!commit.change && !commit.clocks) return;
    for (const [index, viewer] of viewers.entries()) {
      const isUnseen = commit.change?.revisions.length && this.revisions.of(viewer).revision === revisions[index];
      if (isUnseen) this.#earlierHeads.set(viewer, this.#earlierHeads.get(viewer) ?? before);
      else this.#earlierHeads.delete(viewer);
    }
  }

  /** Where a viewer's clocks and time of the last change come from, since those would tell of a step that it did not see. */
  headSeenBy(viewer: Viewer): Head {
    return this.#earlierHeads.get(viewer) ?? this.head;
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

  #take({ change, receipts = [] }: Commit): void {
    if (change) this.changes.push(change);
    for (const revision of change?.revisions ?? []) {
      this.revisions.add(revision);
      if (revision.type === "undo") this.undoneSteps++;
    }
    for (const receipt of receipts) {
      const { player, requestId, refusal } = receipt;
      this.#receipts.set(JSON.stringify([player, requestId]), receipt);
      if (refusal) this.#refusals[player] = (this.#refusals[player] ?? 0) + 1;
    }
  }
}
