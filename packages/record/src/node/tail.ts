import { closeSync, fstatSync, openSync, readSync, statSync } from "node:fs";
import { InputError } from "turnlog";
import { MAX_RECORD_BYTES, tooLarge } from "../limits.ts";
import { withFile } from "./files/system-error.ts";

/** How much of what was read is read again, to notice a file that was rewritten in place. */
const OVERLAP_BYTES = 4096;

/** Reads a file as it grows. It keeps the file open, so that no file that replaces it can have its inode. */
export class Tail {
  readonly #file: string;
  readonly #descriptor: number;
  #size = 0;
  #end: Buffer = Buffer.alloc(0);

  constructor(file: string) {
    this.#file = file;
    // Opening a pipe would wait for its writer.
    if (!withFile("read", file, () => statSync(file)).isFile()) {
      throw new InputError(`Cannot follow ${file}: it is not a plain file.`);
    }
    this.#descriptor = withFile("read", file, () => openSync(file, "r"));
  }

  /** The bytes added since the last call, or `undefined` if the file has been replaced or rewritten. */
  read(): Buffer | undefined {
    return withFile("read", this.#file, () => {
      const own = fstatSync(this.#descriptor, { bigint: true });
      const named = statSync(this.#file, { bigint: true, throwIfNoEntry: false });
      if (named && (named.ino !== own.ino || named.dev !== own.dev)) return undefined;
      const size = Number(own.size);
      if (size < this.#size) return undefined;
      if (size > MAX_RECORD_BYTES) throw tooLarge(this.#file, MAX_RECORD_BYTES);
      const overlap = this.#end.length;
      const buffer = Buffer.allocUnsafe(overlap + size - this.#size);
      const bytes = buffer.subarray(0, readSync(this.#descriptor, buffer, 0, buffer.length, this.#size - overlap));
      if (!bytes.subarray(0, overlap).equals(this.#end)) return undefined;
      this.#size += bytes.length - overlap;
      this.#end = Buffer.from(bytes.subarray(-OVERLAP_BYTES));
      return bytes.subarray(overlap);
    });
  }

  close(): void {
    closeSync(this.#descriptor);
  }
}
