import { counted, InputError, isContainer, unlessItThrows } from "@turnlog/base";
import type { Departure, Step } from "@turnlog/engine";
import { hasLeft, isSeat } from "@turnlog/engine/internal";
import { RecordError } from "./errors.ts";
import { assertStepLine, BadLine, decodeClosing, decodeDeparture, decodeRebase } from "./format/decode.ts";
import { departureLines, type EncodedLine } from "./format/encode.ts";
import type { Base, ClosingLine, Ending, RecordHeader, StepLine } from "./format/lines.ts";
import type { MatchRecord } from "./match-record.ts";
import { atLine, openSource, type RecordInput, type RecordSource } from "./source.ts";

/** Sees each line as it is indexed, so that a record is parsed once. It may throw a `BadLine`. */
export interface LineObserver {
  base(base: Base): void;
  step(line: StepLine): void;
  closing(line: ClosingLine): void;
}

/** Checks a record's lines and remembers where each begins. A step is parsed again when it is asked for. */
export class RecordIndex implements MatchRecord {
  readonly file: string;
  readonly header: RecordHeader;
  readonly bases: Base[] = [];
  readonly departures: Departure[] = [];
  ending: Ending | undefined;
  readonly #source: RecordSource;
  readonly #observer: LineObserver | undefined;
  readonly #baseOffsets: number[] = [];
  readonly #stepOffsets: number[] = [];
  readonly #stepDraws: number[] = [];
  #draws = 0;

  constructor(source: RecordSource, observer?: LineObserver) {
    this.file = source.file;
    this.header = source.header;
    this.#source = source;
    this.#observer = observer;
    const { rulesVersion, seed, draws, state } = source.header;
    atLine(source, () => this.#takeBase({ step: 0, rulesVersion, seed, draws, state }));
    this.#readOn();
  }

  get length(): number {
    return this.#stepOffsets.length;
  }

  get warnings(): readonly string[] {
    if (this.ending) return [];
    const where = this.#source.lines.isCutMidLine ? "was cut off in the middle of a line" : "has no closing line";
    return [`${this.file} ${where}; its ${counted(this.length, "whole step")} can be read.`];
  }

  step(step: number): Step {
    this.assertStep(step, 1);
    const { player, command, input, events, note } = this.#readAgain(step);
    const draws = this.#stepDraws[step - 1];
    const read = input ? { step, player, command, input, events, draws } : { step, player, command, events, draws };
    return note === undefined ? read : { ...read, note };
  }

  close(): void {
    this.#source.bytes.close();
  }

  /** Lets go of the file, and can still be read. */
  detach(): void {
    this.#source.bytes.detach();
  }

  assertStep(step: number, first: number): void {
    if (Number.isInteger(step) && step >= first && step <= this.length) return;
    throw new InputError(`${this.file} has no step ${step}: it has ${counted(this.length, "step")}.`);
  }

  /** Takes more of a file that is still being written. */
  append(more: Uint8Array): void {
    this.#source.bytes.append(more);
    this.#readOn();
  }

  /** The stored lines of a fork at a step, with any rebase that follows it. Without `at`, all but the closing line. */
  *linesThrough(at?: number): Generator<EncodedLine> {
    const last = at ?? this.length;
    const text = (offset: number): string => `${this.#source.lines.textAt(offset).trim()}\n`;
    const departures = at === undefined ? this.departures : [];
    for (const [index, base] of this.bases.entries()) {
      if (base.step > last) return;
      yield { text: text(this.#baseOffsets[index]), base };
      if (index === 0) yield* departureLines(departures, 0);
      const end = Math.min(this.bases[index + 1]?.step ?? last, last);
      for (let step = base.step + 1; step <= end; step++) {
        yield { text: text(this.#stepOffsets[step - 1]), step };
        yield* departureLines(departures, step);
      }
    }
  }

  // A large record stays on disk, where another program may write over it.
  #readAgain(step: number): StepLine {
    const text = this.#source.lines.textAt(this.#stepOffsets[step - 1]);
    const line = unlessItThrows((): StepLine => JSON.parse(text));
    if (line?.step === step) return line;
    throw new RecordError(this.file, undefined, "the file has been overwritten since it was opened.");
  }

  #readOn(): void {
    const { lines } = this.#source;
    atLine(this.#source, () => {
      for (let line = lines.next(); line !== undefined; line = lines.next()) this.#take(line);
      if (this.ending && lines.isCutMidLine) throw new BadLine("there is more after the closing line.");
    });
  }

  #take(line: unknown): void {
    if (this.ending) throw new BadLine("there is more after the closing line.");
    if (!isContainer(line)) throw new BadLine("the line is damaged: it is not a JSON object.");
    if (line.turnlog !== undefined)
      throw new BadLine("a second header: is the line doubled, or are two records joined?");
    if (line.end !== undefined) this.#takeClosing(decodeClosing(line));
    else if (line.rebase !== undefined) this.#takeBase(decodeRebase(line));
    else if (line.left !== undefined) this.#takeDeparture(decodeDeparture(line));
    else if (line.step !== undefined) {
      assertStepLine(line);
      this.#takeStep(line);
    } else throw new BadLine("an unknown kind of line. It is damaged, or was written by a newer turnlog.");
  }

  #takeBase(base: Base): void {
    if (base.step !== this.length)
      throw new BadLine(`a rebase for step ${base.step} stands after step ${this.length}.`);
    this.#observer?.base(base);
    this.bases.push(base);
    this.#baseOffsets.push(this.#source.lines.start);
    this.#draws = base.draws;
  }

  #takeDeparture(departure: Departure): void {
    const { player, step } = departure;
    if (!isSeat(player, this.header.names.length)) throw new BadLine(`the match has no seat ${player}.`);
    if (hasLeft(this, player)) throw new BadLine(`seat ${player} leaves twice: is the line doubled?`);
    if (step !== this.length) throw new BadLine(`a departure after step ${step} stands after step ${this.length}.`);
    this.departures.push(departure);
  }

  #takeStep(line: StepLine): void {
    const expected = this.length + 1;
    if (line.step > expected) throw new BadLine(`step ${expected} is missing: this line is step ${line.step}.`);
    if (line.step < expected) throw new BadLine(`step ${line.step} is doubled: step ${expected} should be next.`);
    if (!isSeat(line.player, this.header.names.length)) throw new BadLine(`the match has no seat ${line.player}.`);
    const draws = line.draws ?? this.#draws;
    if (draws < this.#draws) throw new BadLine(`draws goes back from ${this.#draws} to ${draws}.`);
    this.#observer?.step(line);
    this.#stepOffsets.push(this.#source.lines.start);
    this.#stepDraws.push(draws);
    this.#draws = draws;
  }

  #takeClosing(line: ClosingLine): void {
    const { steps, hash: _, ...ending } = line;
    if (steps !== this.length) {
      const fault = steps > this.length ? `step ${this.length + 1} is missing` : "the closing line is damaged";
      throw new BadLine(`${fault}: the closing line counts ${counted(steps, "step")}, and there are ${this.length}.`);
    }
    this.#observer?.closing(line);
    this.ending = ending;
  }
}

/** Reads a record without its game. Throws a `RecordError` that names the line if it is damaged. */
export function readRecord(input: RecordInput): MatchRecord {
  return new RecordIndex(openSource(input));
}
