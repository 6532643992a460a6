import { closeSync, openSync, readSync, statSync } from "node:fs";
import { MAX_LINE_BYTES, MAX_RECORD_BYTES } from "../limits.ts";
import { readText } from "./read.ts";
import { withFile } from "./system-error.ts";

const NEWLINE = 0x0a;
const WINDOW_BYTES = 2 ** 16;
/** A plain file larger than this stays on disk. */
const LARGE_BYTES = 2 ** 24;

// A timeline has no `close`, so its file is closed when it is collected.
const descriptors = new FinalizationRegistry<number>((descriptor) => closeSync(descriptor));

type OpenFile = { readonly name: string; readonly descriptor: number };

/** The UTF-8 of a record, by offset: all of it in memory, or a window that moves over a large file. */
export class RecordBytes {
  size: number;
  readonly #file: OpenFile | undefined;
  #store: Buffer;
  #window: Buffer;
  #windowStart = 0;

  private constructor(window: Buffer, size: number, file?: OpenFile) {
    this.size = size;
    this.#file = file;
    this.#store = window;
    this.#window = window;
  }

  static inMemory(bytes: Buffer): RecordBytes {
    return new RecordBytes(bytes, bytes.length);
  }

  static ofFile(name: string): RecordBytes {
    const stats = name === "-" ? undefined : withFile("read", name, () => statSync(name));
    if (stats?.isFile() && stats.size > LARGE_BYTES && stats.size <= MAX_RECORD_BYTES) {
      // Held open, so that it can still be read after an undo elsewhere has replaced it.
      const descriptor = withFile("read", name, () => openSync(name, "r"));
      const bytes = new RecordBytes(Buffer.alloc(0), stats.size, { name, descriptor });
      descriptors.register(bytes, descriptor);
      bytes.#load(0, WINDOW_BYTES);
      // Anything else must first be unpacked or converted.
      if (bytes.text(0, 2) === '{"') return bytes;
    }
    return RecordBytes.inMemory(readText(name, MAX_RECORD_BYTES));
  }

  /** Where the line at an offset ends, or some place past the longest line allowed. Its bytes can then be read. */
  endOfLine(start: number): number {
    for (let length = WINDOW_BYTES; ; length *= 2) {
      const windowEnd = this.#windowStart + this.#window.length;
      if (start >= this.#windowStart) {
        const end = this.#window.indexOf(NEWLINE, start - this.#windowStart);
        if (end >= 0) return this.#windowStart + end;
        if (windowEnd >= this.size || windowEnd - start > MAX_LINE_BYTES) return windowEnd;
      }
      this.#load(start, length);
    }
  }

  /** Part of the line that `endOfLine` last found. */
  text(start: number, end: number): string {
    return this.#window.toString("utf8", start - this.#windowStart, end - this.#windowStart);
  }

  /** As `text`, undecoded. */
  raw(start: number, end: number): Buffer {
    return this.#window.subarray(start - this.#windowStart, end - this.#windowStart);
  }

  /** Adds to a record that is in memory. */
  append(more: Uint8Array): void {
    const size = this.size + more.length;
    if (size > this.#store.length) this.#store = Buffer.concat([this.#window], size * 2);
    this.#store.set(more, this.size);
    this.#window = this.#store.subarray(0, size);
    this.size = size;
  }

  #load(start: number, length: number): void {
    if (!this.#file) return;
    const { name, descriptor } = this.#file;
    const wanted = Math.max(0, Math.min(length, this.size - start));
    if (wanted > this.#store.length) this.#store = Buffer.allocUnsafe(wanted);
    const count = withFile("read", name, () => readSync(descriptor, this.#store, 0, wanted, start));
    // The file was cut short after it was opened.
    if (count < wanted) this.size = start + count;
    this.#window = this.#store.subarray(0, count);
    this.#windowStart = start;
  }
}
