import type { Match, Viewer } from "@turnlog/engine";
import { isUnseen } from "@turnlog/engine/internal";

/** One change to a match: a step, an undo, or another that everyone sees, such as a seat's leaving. */
export interface Revision {
  readonly type: "step" | "undo" | "other";
  /** The viewers for whom this step, or the step that is taken back, does not exist. */
  readonly unseenBy?: readonly Viewer[];
}

/** Whether there are some revisions, and a viewer sees none of them. */
export function isUnseenBy(viewer: Viewer, revisions: readonly Revision[]): boolean {
  return revisions.length > 0 && revisions.every(({ unseenBy }) => unseenBy?.includes(viewer));
}

/** The revision that a step of a match makes. `before` is the state before it, if that is at hand. */
export function revisionOfStep(match: Match, step: number, before?: object): Revision {
  // Everyone is told of a seat that resigns.
  if (match.departures.some((left) => left.step === step && !left.standIn)) return { type: "step" };
  let states: [object, object] | undefined;
  const statesAround = (): [object, object] => (states ??= [before ?? match.stateAt(step - 1), match.stateAt(step)]);
  const viewers: Viewer[] = [...match.names.keys(), "public"];
  const unseenBy = viewers.filter((viewer) => isUnseen(match.game, viewer, match.step(step), statesAround));
  return unseenBy.length > 0 ? { type: "step", unseenBy } : { type: "step" };
}

/** A match's steps and revisions as one viewer counts them, with no gap where it did not see a step. */
export class Numbering {
  revision = 0;
  /** For each step that the viewer has, the match's own number for it, and the revision that it made. */
  readonly #steps: { readonly own: number; readonly revision: number }[] = [];
  #ownCount = 0;

  constructor(
    readonly viewer: Viewer,
    revisions: readonly Revision[] = [],
  ) {
    for (const revision of revisions) this.add(revision);
  }

  /** How many steps the viewer has. */
  get step(): number {
    return this.#steps.length;
  }

  add(revision: Revision): void {
    if (revision.type === "step") {
      this.#ownCount++;
      if (revision.unseenBy?.includes(this.viewer)) return;
      this.#steps.push({ own: this.#ownCount, revision: this.revision + 1 });
    } else if (revision.type === "undo") {
      if (this.#steps.at(-1)?.own !== this.#ownCount--) return;
      this.#steps.pop();
    }
    this.revision++;
  }

  /** The match's own number for one of the viewer's steps. */
  ownNumberOf(step: number): number {
    return this.#steps[step - 1]?.own ?? 0;
  }

  /** How many of the viewer's steps there were by one of the match's own. */
  stepsBy(ownNumber: number): number {
    return this.#steps.findLastIndex(({ own }) => own <= ownNumber) + 1;
  }

  /** The last step that was there at a revision and has not been taken back. */
  standingSince(revision: number): number {
    return this.#steps.findLastIndex((step) => step.revision <= revision) + 1;
  }
}

/** All the revisions of a match, and each viewer's count of them. */
export class Revisions {
  readonly #all: Revision[] = [];
  readonly #numberings = new Map<Viewer, Numbering>();

  add(revision: Revision): void {
    this.#all.push(revision);
    for (const numbering of this.#numberings.values()) numbering.add(revision);
  }

  /** The revision that takes back the last step. */
  undoing(): Revision {
    let undone = 0;
    const step = this.#all.findLast(({ type }) => {
      if (type === "undo") undone++;
      return type === "step" && undone-- === 0;
    });
    return { ...step, type: "undo" };
  }

  /** It keeps up with later revisions. */
  of(viewer: Viewer): Numbering {
    const numbering = this.#numberings.get(viewer) ?? new Numbering(viewer, this.#all);
    this.#numberings.set(viewer, numbering);
    return numbering;
  }
}
