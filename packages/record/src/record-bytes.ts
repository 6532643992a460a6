import { allocate, decodeUtf8, type OpenFile, openLargeFile, readFile, toUtf8 } from "@turnlog/base";
import { MAX_LINE_BYTES, MAX_RECORD_BYTES } from "./format/lines.ts";

const NEWLINE = 0x0a;
const WINDOW_BYTES = 2 ** 16;
/** A plain file larger than this stays on disk. */
const LARGE_BYTES = 2 ** 24;

/** The UTF-8 of a record, by offset: all of it in memory, or a window that moves over a large file. */
export class RecordBytes {
  size: number;
  #file: OpenFile | undefined;
  #store: Uint8Array;
  #window: Uint8Array;
  #windowStart = 0;

  private constructor(window: Uint8Array, size: number, file?: OpenFile) {
    this.size = size;
    this.#file = file;
    this.#store = window;
    this.#window = window;
  }

  static inMemory(bytes: Uint8Array): RecordBytes {
    return new RecordBytes(bytes, bytes.length);
  }

  static ofFile(name: string): RecordBytes {
    const file = openLargeFile(name, LARGE_BYTES, MAX_RECORD_BYTES);
    if (file) {
      const bytes = new RecordBytes(allocate(0), file.size, file);
      bytes.#load(0, WINDOW_BYTES);
      // Anything else must first be unpacked or converted.
      if (bytes.text(0, 2) === '{"') return bytes;
      file.close();
    }
    return RecordBytes.inMemory(toUtf8(readFile(name, MAX_RECORD_BYTES), name, MAX_RECORD_BYTES));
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
    return decodeUtf8(this.#window, start - this.#windowStart, end - this.#windowStart);
  }

  /** As `text`, undecoded. */
  raw(start: number, end: number): Uint8Array {
    return this.#window.subarray(start - this.#windowStart, end - this.#windowStart);
  }

  /** Adds to a record that is in memory. */
  append(more: Uint8Array): void {
    const size = this.size + more.length;
    if (size > this.#store.length) {
      this.#store = allocate(size * 2);
      this.#store.set(this.#window);
    }
    this.#store.set(more, this.size);
    this.#window = this.#store.subarray(0, size);
    this.size = size;
  }

  /** Lets go of a large file, and keeps all of it in memory instead. */
  detach(): void {
    this.#load(0, this.size);
    this.close();
    this.#file = undefined;
  }

  /** Lets go of a large file, which then cannot be read. */
  close(): void {
    this.#file?.close();
  }

  #load(start: number, length: number): void {
    if (!this.#file) return;
    const wanted = Math.max(0, Math.min(length, this.size - start));
    if (wanted > this.#store.length) this.#store = allocate(wanted);
    const count = this.#file.read(this.#store.subarray(0, wanted), start);
    // The file was cut short after it was opened.
    if (count < wanted) this.size = start + count;
    this.#window = this.#store.subarray(0, count);
    this.#windowStart = start;
  }
}
