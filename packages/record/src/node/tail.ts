import { closeSync, fstatSync, openSync, readSync, statSync } from "node:fs";
import { InputError, tooLarge } from "@turnlog/base";
import { type Inode, isSameInode, withFile } from "@turnlog/base/node";
import { MAX_RECORD_BYTES } from "../format/lines.ts";

/** How much of what was read is read again, to notice a file that was rewritten in place, or given a used inode. */
const OVERLAP_BYTES = 4096;

/** Reads a file as it grows. Between reads it leaves the file closed, or on Windows its writer could not replace it. */
export class Tail {
  readonly #file: string;
  readonly #opened: Inode;
  #size = 0;
  #end: Buffer = Buffer.alloc(0);

  constructor(file: string) {
    this.#file = file;
    const stats = withFile("read", file, () => statSync(file, { bigint: true }));
    this.#opened = stats;
    // Opening a pipe would wait for its writer.
    if (!stats.isFile()) throw new InputError(`Cannot follow ${file}: it is not a plain file.`);
  }

  /** The bytes added since the last call, or `undefined` if the file has been replaced or rewritten. */
  read(): Buffer | undefined {
    return withFile("read", this.#file, () => {
      const named = statSync(this.#file, { bigint: true, throwIfNoEntry: false });
      if (!named) return Buffer.alloc(0);
      if (!named.isFile()) return undefined;
      const descriptor = openSync(this.#file, "r");
      try {
        return this.#readOn(descriptor);
      } finally {
        closeSync(descriptor);
      }
    });
  }

  #readOn(descriptor: number): Buffer | undefined {
    const stats = fstatSync(descriptor, { bigint: true });
    const size = Number(stats.size);
    if (!isSameInode(stats, this.#opened) || size < this.#size) return undefined;
    if (size > MAX_RECORD_BYTES) throw tooLarge(this.#file, MAX_RECORD_BYTES);
    const overlap = this.#end.length;
    const buffer = Buffer.allocUnsafe(overlap + size - this.#size);
    const bytes = buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, this.#size - overlap));
    if (!bytes.subarray(0, overlap).equals(this.#end)) return undefined;
    this.#size += bytes.length - overlap;
    this.#end = Buffer.from(bytes.subarray(-OVERLAP_BYTES));
    return bytes.subarray(overlap);
  }
}
