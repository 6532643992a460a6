import type { Match, MatchChange } from "turnlog";
import { GrowingFile } from "./files/growing-file.ts";
import { type EncodedLine, encodeClosing, encodeRebase, encodeStep } from "./format/encode.ts";
import type { Base, Ending } from "./format/lines.ts";
import type { Recorder, RecorderOptions } from "./recorder.ts";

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
    const status = this.#status;
    if (status === "closed") return;
    this.#status = "closed";
    this.#unsubscribe();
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
        this.#output.append(encodeStep(step, this.#draws, this.match.state));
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
    const { stepCount, game, seed, draws, state } = this.match;
    const last = this.#bases[this.#bases.length - 1];
    if (last.seed === seed && last.rulesVersion === game.rulesVersion && this.#draws === draws) return;
    const base = { step: stepCount, rulesVersion: game.rulesVersion, seed, draws, state };
    this.#output.append(encodeRebase(base));
    this.#bases.push(base);
    this.#draws = draws;
  }
}
