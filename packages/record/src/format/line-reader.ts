import { isUtf8 } from "node:buffer";
import { isContainer, isPlain, whyNotPlain } from "#engine";
import { inMebibytes, MAX_LINE_BYTES } from "../limits.ts";
import { BadLine } from "./decode.ts";

const NEWLINE = 0x0a;
// A line wraps its states and events in up to two levels of its own, which do not count against their depth.
const LINE_DEPTH = -2;

/** A line that is not even JSON text. */
export class UnreadableLine extends BadLine {}

/** The bytes of a record, read a line at a time. Lines stay as bytes, which take far less room than their objects. */
export class LineReader {
  #store: Buffer;
  #bytes: Buffer;
  #isAllUtf8: boolean;
  /** Where the line that `next` last looked at begins. */
  start = 0;
  #position = 0;

  constructor(bytes: Buffer) {
    this.#store = bytes;
    this.#bytes = bytes;
    this.#isAllUtf8 = isUtf8(bytes);
  }

  /** Whether the input ends in a line that is not whole. */
  get isCutMidLine(): boolean {
    return !this.#isBlankFrom(this.#position);
  }

  /** The next line's JSON, or `undefined` if there is no whole line yet. */
  next(): unknown {
    const bytes = this.#bytes;
    while (this.#position < bytes.length) {
      const start = this.#position;
      const end = this.#endOfLine(start);
      this.start = start;
      if (end - start > MAX_LINE_BYTES) {
        throw new BadLine(`the line is longer than the limit of ${inMebibytes(MAX_LINE_BYTES)}.`);
      }
      const text = bytes.toString("utf8", start, end);
      const isBlank = text.charCodeAt(0) !== 0x7b && text.trim() === "";
      const value = isBlank ? undefined : this.#parse(text, start, end);
      if (!isBlank && value === undefined) return undefined;
      this.#position = Math.min(end + 1, bytes.length);
      if (!isBlank) return value;
    }
  }

  /** Takes more of a file that is still being written. */
  append(more: Uint8Array): void {
    const length = this.#bytes.length + more.length;
    if (length > this.#store.length) this.#store = Buffer.concat([this.#bytes], length * 2);
    this.#store.set(more, this.#bytes.length);
    this.#bytes = this.#store.subarray(0, length);
    this.#isAllUtf8 = isUtf8(this.#bytes.subarray(this.#position));
  }

  /** The line that begins at an offset. */
  textAt(start: number): string {
    return this.#bytes.toString("utf8", start, this.#endOfLine(start));
  }

  /** The number of the line at an offset, counting from 1. */
  numberAt(offset: number): number {
    let number = 1;
    for (let at = this.#endOfLine(0); at < offset; at = this.#endOfLine(at + 1)) number++;
    return number;
  }

  #parse(text: string, start: number, end: number): unknown {
    let value: unknown;
    try {
      value = JSON.parse(text);
    } catch {
      // Only the last line can be one that its writer never finished.
      if (this.#isBlankFrom(end) && text.trimStart().startsWith("{")) return undefined;
      throw new UnreadableLine("the line is damaged: it is not JSON.");
    }
    if (!this.#isAllUtf8 && !isUtf8(this.#bytes.subarray(start, end))) {
      throw new UnreadableLine("the line is damaged: it is not UTF-8 text.");
    }
    if (isContainer(value) && !isPlain(value, LINE_DEPTH)) throw new BadLine(`${whyNotPlain(value, "line")}.`);
    return value;
  }

  #endOfLine(start: number): number {
    const end = this.#bytes.indexOf(NEWLINE, start);
    return end < 0 ? this.#bytes.length : end;
  }

  #isBlankFrom(offset: number): boolean {
    return this.#bytes.subarray(offset).every((byte) => byte <= 0x20);
  }
}
