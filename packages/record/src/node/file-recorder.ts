import type { Match, MatchChange } from "turnlog";
import { type EncodedLine, encodeClosing, encodeRebase, encodeStep } from "../format/encode.ts";
import type { Base, Ending } from "../format/lines.ts";
import { GrowingFile } from "./files/growing-file.ts";
import type { WriteOptions } from "./files/write.ts";

/** Keeps a file in step with a match: each step is written before `play` returns, and an undo takes it out again. */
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
  readonly #unsubscribe: () => void;
  /** Where each step's line begins, which is where an undo cuts. */
  readonly #stepOffsets: number[] = [];
  #bases: Omit<Base, "state">[] = [];
  #draws: number;
  #status: "open" | "failed" | "closed" = "open";

  /** `past` holds the lines up to the match's present step, and `draws` is the stream's position after them. */
  constructor(match: M, file: string, past: Iterable<EncodedLine>, draws: number, options: RecorderOptions) {
    const chunks: Buffer[] = [];
    let size = 0;
    for (const line of past) {
      if ("base" in line) this.#bases.push(line.base);
      else this.#stepOffsets.push(size);
      const chunk = Buffer.from(line.text);
      chunks.push(chunk);
      size += chunk.length;
    }
    this.match = match;
    this.file = file;
    this.#draws = draws;
    this.#output = new GrowingFile(file, Buffer.concat(chunks), options);
    this.#rebaseIfNeeded();
    this.#unsubscribe = match.subscribe((change) => this.#follow(change));
  }

  close(ending?: Ending): void {
    // If another listener closes the record, this writes the step that the recorder has yet to hear of.
    this.#unsubscribe();
    const status = this.#status;
    if (status === "closed") return;
    this.#status = "closed";
    try {
      // After a failed write the file is left as a record that was cut off, which still opens.
      if (status === "open") this.#output.append(encodeClosing(this.match, ending));
    } finally {
      this.#output.close();
    }
  }

  #follow({ type, step }: MatchChange): void {
    try {
      if (type === "played") {
        this.#stepOffsets.push(this.#output.size);
        this.#output.append(encodeStep(step, this.#draws, () => this.match.state));
        this.#draws = step.draws;
      } else {
        this.#output.cutTo(this.#stepOffsets.splice(step.step - 1)[0]);
        this.#bases = this.#bases.filter((base) => base.step < step.step);
        this.#draws = this.match.draws;
        this.#rebaseIfNeeded();
      }
    } catch (error) {
      this.#status = "failed";
      this.#unsubscribe();
      throw error;
    }
  }

  #rebaseIfNeeded(): void {
    const { stepCount, game, seed, draws } = this.match;
    const last = this.#bases[this.#bases.length - 1];
    if (last.seed === seed && last.rulesVersion === game.rulesVersion && this.#draws === draws) return;
    const base = { step: stepCount, rulesVersion: game.rulesVersion, seed, draws, state: this.match.state };
    this.#output.append(encodeRebase(base));
    this.#bases.push(base);
    this.#draws = draws;
  }
}
