import {
  closeSync,
  constants,
  copyFileSync,
  fdatasyncSync,
  fstatSync,
  ftruncateSync,
  openSync,
  readFileSync,
  statSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { gzipSync } from "node:zlib";
import { InputError } from "turnlog";
import { withFile } from "./system-error.ts";
import { type Durability, replaceWith, type WriteOptions, writeWhole } from "./write.ts";

/** A file that is only ever appended to, or replaced whole, so that a reader never sees it half changed. */
export class GrowingFile {
  readonly #file: string;
  readonly #durable: boolean;
  /** A durable file holds none: opening it costs little beside the wait for the disk, and a server has thousands. */
  #descriptor: number | undefined;
  #size: number;

  constructor(file: string, content: Buffer, options: WriteOptions & Durability) {
    writeWhole(file, content, options);
    this.#file = file;
    this.#durable = options.durable ?? false;
    this.#size = content.length;
    this.#attempt(() => this.#reopen());
  }

  get size(): number {
    return this.#size;
  }

  append(text: string): void {
    this.#attempt(() => {
      if (this.#descriptor === undefined) this.#appendDurably(text);
      else writeFileSync(this.#descriptor, text);
    });
    this.#size += Buffer.byteLength(text);
  }

  /** Replaces the file with its first `size` bytes. */
  cutTo(size: number): void {
    this.#size = size;
    this.#attempt(() => {
      if (!statSync(this.#file).isFile()) return;
      this.#replace((draft) => {
        copyFileSync(this.#file, draft);
        truncateSync(draft, size);
      });
      this.#reopen();
    });
  }

  /** Closes the file, and packs it if its name ends in `.gz`. */
  close(): void {
    this.#attempt(() => {
      if (this.#descriptor !== undefined) closeSync(this.#descriptor);
      if (!this.#file.toLowerCase().endsWith(".gz")) return;
      this.#replace((draft) => writeFileSync(draft, gzipSync(readFileSync(this.#file))));
    });
  }

  /** All of the text reaches the disk, or none of it stays in the file. */
  #appendDurably(text: string): void {
    const descriptor = openSync(this.#file, constants.O_WRONLY | constants.O_APPEND);
    try {
      if (fstatSync(descriptor).size !== this.#size) {
        throw new InputError(`Cannot write ${this.#file}: another program has changed it.`);
      }
      try {
        writeFileSync(descriptor, text);
        fdatasyncSync(descriptor);
      } catch (error) {
        ftruncateSync(descriptor, this.#size);
        throw error;
      }
    } finally {
      closeSync(descriptor);
    }
  }

  #reopen(): void {
    if (this.#durable) return;
    const old = this.#descriptor;
    this.#descriptor = openSync(this.#file, "a");
    if (old !== undefined) closeSync(old);
  }

  #replace(write: (draft: string) => void): void {
    replaceWith(this.#file, write, { durable: this.#durable });
  }

  #attempt<T>(operation: () => T): T {
    return withFile("write", this.#file, operation);
  }
}
