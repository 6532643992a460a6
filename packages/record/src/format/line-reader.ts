import { inMebibytes, isContainer, isPlain, isUtf8, whyNotPlain } from "@turnlog/base";
import type { RecordBytes } from "../record-bytes.ts";
import { BadLine } from "./decode.ts";
import { MAX_LINE_BYTES } from "./lines.ts";

const OPENING_BRACE = 0x7b;
// A line wraps its states and events in up to two levels of its own, which do not count against their depth.
const LINE_DEPTH = -2;

/** A line that is not even JSON text. */
export class UnreadableLine extends BadLine {}

/** A record, read a line at a time. Lines stay as bytes, which take far less room than their objects. */
export class LineReader {
  readonly #bytes: RecordBytes;
  /** Where the line that `next` last looked at begins. */
  start = 0;
  #position = 0;

  constructor(bytes: RecordBytes) {
    this.#bytes = bytes;
  }

  /** Whether the input ends in a line that is not whole. */
  get isCutMidLine(): boolean {
    return !this.#isBlankFrom(this.#position);
  }

  /** The next line's JSON, or `undefined` if there is no whole line yet. */
  next(): unknown {
    const bytes = this.#bytes;
    while (this.#position < bytes.size) {
      const start = this.#position;
      const end = bytes.endOfLine(start);
      this.start = start;
      if (end - start > MAX_LINE_BYTES) {
        throw new BadLine(`the line is longer than the limit of ${inMebibytes(MAX_LINE_BYTES)}.`);
      }
      const text = bytes.text(start, end);
      const isBlank = text.charCodeAt(0) !== OPENING_BRACE && text.trim() === "";
      const value = isBlank ? undefined : this.#parse(text, start, end);
      if (!isBlank && value === undefined) return undefined;
      this.#position = Math.min(end + 1, bytes.size);
      if (!isBlank) return value;
    }
  }

  /** The line that begins at an offset. */
  textAt(start: number): string {
    return this.#bytes.text(start, this.#bytes.endOfLine(start));
  }

  /** The number of the line at an offset, counting from 1. */
  numberAt(offset: number): number {
    let number = 1;
    for (let end = this.#bytes.endOfLine(0); end < Math.min(offset, this.#bytes.size); number++) {
      end = this.#bytes.endOfLine(end + 1);
    }
    return number;
  }

  #parse(text: string, start: number, end: number): unknown {
    let value: unknown;
    try {
      value = JSON.parse(text);
    } catch {
      // Only the last line can be one that its writer never finished.
      if (text.trimStart().startsWith("{") && this.#isBlankFrom(end)) return undefined;
      throw new UnreadableLine("the line is damaged: it is not JSON.");
    }
    if (text.includes("\ufffd") && !isUtf8(this.#bytes.raw(start, end))) {
      throw new UnreadableLine("the line is damaged: it is not UTF-8 text.");
    }
    if (isContainer(value) && !isPlain(value, LINE_DEPTH)) throw new BadLine(`${whyNotPlain(value, "line")}.`);
    return value;
  }

  #isBlankFrom(offset: number): boolean {
    for (let start = offset; start < this.#bytes.size; ) {
      const end = this.#bytes.endOfLine(start);
      if (this.#bytes.raw(start, end).some((byte) => byte > 0x20)) return false;
      start = end + 1;
    }
    return true;
  }
}
