/** An undo: the step that it went back to, and how many undos there had then been in all. */
export type UndoMark = readonly [step: number, undos: number];

/** A match's undos, in enough detail to tell which of the steps that a client saw still stand. It never changes. */
export class Undos {
  /** Ascending. An undo that a later one went past is left out. */
  readonly marks: readonly UndoMark[];

  /** Without `marks`, as in an older folder, any step may have been played since the last undo. */
  constructor(
    readonly count = 0,
    marks?: readonly UndoMark[],
  ) {
    this.marks = marks ?? (count > 0 ? [[0, count]] : []);
  }

  /** These, and one more that went back to `step`. */
  backTo(step: number): Undos {
    const count = this.count + 1;
    return new Undos(count, [...this.marks.filter(([earlier]) => earlier < step), [step, count]]);
  }

  /** Each undo takes one from the steps and adds one to the revision. So a step has no revision to save. */
  revisionAt(steps: number): number {
    return steps + 2 * this.count;
  }

  /** How many of a match's `steps` had been played by a revision. */
  stepsBy(revision: number, steps: number): number {
    let last = steps;
    for (let index = this.marks.length - 1; index >= 0; index--) {
      const [backTo, undos] = this.marks[index];
      const step = Math.min(last, revision - 2 * undos);
      if (step > backTo) return step;
      last = backTo;
    }
    return Math.min(last, revision);
  }
}
