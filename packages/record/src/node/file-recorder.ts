import { inMebibytes } from "@turnlog/base";
import { GrowingFile, type WriteOptions } from "@turnlog/base/node";
import type { Match, MatchChange, Step } from "@turnlog/engine";
import { guardMatch } from "@turnlog/engine/internal";
import { UnrecordableError } from "../errors.ts";
import { type EncodedLine, encodeClosing, encodeDeparture, encodeRebase, encodeStep } from "../format/encode.ts";
import type { Base, Ending } from "../format/lines.ts";
import { MAX_LINE_BYTES, MAX_RECORD_BYTES } from "../format/lines.ts";
import { outcomeFault } from "../format/readable.ts";

/**
 * Keeps a file in step with a match: each step is written before `play` returns, and an undo takes it out again.
 * A step that could not be read again is not played: `play` throws a `RuleError`, and the match is as it was.
 */
export interface Recorder<M extends Match = Match> {
  readonly match: M;
  readonly file: string;
  /** Writes the closing line, by default `finished` or `stopped`, and packs a `.gz`. A second call does nothing. */
  close(ending?: Ending): void;
}

/** How to record. */
export interface RecorderOptions extends WriteOptions {
  /** Wait for the disk after every step, so that even a power cut loses none. Slower. */
  readonly durable?: boolean;
}

export class FileRecorder<M extends Match> implements Recorder<M> {
  readonly match: M;
  readonly file: string;
  readonly #output: GrowingFile;
  readonly #unguard: () => void;
  readonly #unsubscribe: () => void;
  /** Where each step's line begins, which is where an undo cuts. */
  readonly #stepOffsets: number[] = [];
  #bases: Omit<Base, "state">[] = [];
  #draws: number;
  /** The step that was last let through, with its line. */
  #admitted: { readonly step: Step; readonly text: string } | undefined;
  #status: "open" | "failed" | "closed" = "open";

  /** `past` holds the lines up to the match's present step, and `draws` is the stream's position after them. */
  constructor(match: M, file: string, past: Iterable<EncodedLine>, draws: number, options: RecorderOptions) {
    this.match = match;
    this.file = file;
    this.#draws = draws;
    const chunks: Buffer[] = [];
    let size = 0;
    for (const line of past) {
      if ("base" in line) this.#bases.push(line.base);
      else if ("step" in line) this.#stepOffsets.push(size);
      const chunk = Buffer.from(line.text);
      chunks.push(chunk);
      size += chunk.length;
      assertRoom("the match", size);
    }
    chunks.push(Buffer.from(this.#rebaseIfNeeded()));
    this.#assertRecordableOutcome();
    this.#output = new GrowingFile(file, Buffer.concat(chunks), options);
    this.#unguard = guardMatch(match, {
      step: (step) => {
        this.#admitted = { step, text: this.#encode(step) };
      },
      departure: (departure) => this.#writing(() => this.#output.append(encodeDeparture(departure))),
    });
    this.#unsubscribe = match.subscribe((change) => this.#writing(() => this.#follow(change)));
  }

  close(ending?: Ending): void {
    // If another listener closes the record, this writes the step that the recorder has yet to hear of.
    this.#stopFollowing();
    const status = this.#status;
    if (status === "closed") return;
    this.#status = "closed";
    try {
      // After a failed write the file is left as a record that was cut off, which still opens.
      if (status === "failed") return;
      this.#output.append(encodeClosing(this.match, ending));
      this.#output.finish();
    } finally {
      this.#output.close();
    }
  }

  #encode(step: Step): string {
    this.#assertRecordableOutcome();
    // A resignation's departure is written with its step, so that the record has both or neither.
    const resigned = this.match.departures.filter((departure) => departure.step === step.step && !departure.standIn);
    const text = encodeStep(step, this.#draws, () => this.match.state) + resigned.map(encodeDeparture).join("");
    assertRoom(`step ${step.step}`, this.#output.size + Buffer.byteLength(text));
    return text;
  }

  #assertRecordableOutcome(): void {
    const { outcome } = this.match;
    const fault = outcome && outcomeFault(outcome);
    if (fault) throw fault;
  }

  #follow({ type, step }: MatchChange): void {
    if (type === "played") {
      this.#stepOffsets.push(this.#output.size);
      this.#output.append(this.#admitted?.step === step ? this.#admitted.text : this.#encode(step));
      this.#draws = step.draws;
    } else {
      this.#bases = this.#bases.filter((base) => base.step < step.step);
      this.#draws = this.match.draws;
      this.#output.cutTo(this.#stepOffsets[step.step - 1], this.#rebaseIfNeeded());
      this.#stepOffsets.length = step.step - 1;
    }
  }

  #writing(write: () => void): void {
    try {
      write();
    } catch (error) {
      this.#status = "failed";
      this.#stopFollowing();
      throw error;
    }
  }

  #stopFollowing(): void {
    this.#unguard();
    this.#unsubscribe();
  }

  /** The line that must come before the next step, which is empty if the last base still holds. */
  #rebaseIfNeeded(): string {
    const { stepCount, game, seed, draws } = this.match;
    const last = this.#bases[this.#bases.length - 1];
    if (last.seed === seed && last.rulesVersion === game.rulesVersion && this.#draws === draws) return "";
    const base = { step: stepCount, rulesVersion: game.rulesVersion, seed, draws, state: this.match.state };
    this.#bases.push(base);
    this.#draws = draws;
    return encodeRebase(base);
  }
}

/** Room is kept for a rebase and a closing line, so that a record can always be closed. */
function assertRoom(what: string, size: number): void {
  if (size + 2 * MAX_LINE_BYTES <= MAX_RECORD_BYTES) return;
  throw new UnrecordableError(what, `the record would pass the limit of ${inMebibytes(MAX_RECORD_BYTES)}.`);
}
