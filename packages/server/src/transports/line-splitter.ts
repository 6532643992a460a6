const NEWLINE = 0x0a;
const BLANKS = [...Buffer.from(" \t\r")];

export function isBlank(line: Buffer): boolean {
  return line.every((byte) => BLANKS.includes(byte));
}

/** Cuts a stream of bytes into lines, and never holds more than `maxBytes` of one. */
export class LineSplitter {
  #parts: Buffer[] = [];
  #length = 0;

  constructor(
    readonly maxBytes: number,
    readonly onLine: (line: Buffer) => void,
    /** Called once for a line, as soon as it is too long. The rest of it is skipped. */
    readonly onTooLong: () => void,
  ) {}

  /** A line may be a part of the chunk. What is held for later is a copy. */
  push(chunk: Buffer): void {
    let start = 0;
    while (start < chunk.length) {
      const end = chunk.indexOf(NEWLINE, start);
      if (end < 0) break;
      this.#keep(chunk.subarray(start, end));
      this.endLine();
      start = end + 1;
    }
    if (start < chunk.length) this.#keep(Buffer.from(chunk.subarray(start)));
  }

  endLine(): void {
    const parts = this.#parts;
    this.#parts = [];
    this.#length = 0;
    if (parts.length > 0) this.onLine(parts.length === 1 ? parts[0] : Buffer.concat(parts));
  }

  #keep(part: Buffer): void {
    if (this.#length > this.maxBytes) return;
    this.#length += part.length;
    this.#parts.push(part);
    if (this.#length <= this.maxBytes) return;
    this.#parts = [];
    this.onTooLong();
  }
}
