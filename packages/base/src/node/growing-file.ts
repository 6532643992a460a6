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
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { InputError } from "../errors.ts";
import { withFile } from "./system-error.ts";
import { type Durability, type Inode, isSameInode, replaceWith, type WriteOptions, writeWhole } from "./write.ts";

/**
 * A file that is only ever appended to, or replaced whole, so that a reader never sees it half changed.
 * Once another writer has taken its name, every operation throws and leaves the other's file alone. That needs no lock,
 * which a killed process would leave behind.
 */
export class GrowingFile {
  readonly #name: string;
  readonly #path: string;
  readonly #durable: boolean;
  /** The file that this wrote. It is `undefined` for a device or a pipe. */
  #own: Inode | undefined;
  /** A durable file keeps none: opening it costs little beside the wait for the disk, and a server has thousands. */
  #descriptor: number | undefined;
  #size: number;

  constructor(file: string, content: Buffer, options: WriteOptions & Durability) {
    this.#own = writeWhole(file, content, options);
    this.#name = file;
    this.#path = resolve(file);
    this.#durable = options.durable ?? false;
    this.#size = content.length;
    if (!this.#durable) this.#attempt(() => this.#open());
  }

  get size(): number {
    return this.#size;
  }

  /** In a durable file, all of the text reaches the disk or none of it stays. */
  append(text: string): void {
    this.#attempt(() => {
      this.#assertOwn();
      const descriptor = this.#descriptor ?? this.#open();
      try {
        writeFileSync(descriptor, text);
        if (this.#durable) fdatasyncSync(descriptor);
      } catch (error) {
        if (this.#durable) ftruncateSync(descriptor, this.#size);
        throw error;
      } finally {
        if (this.#durable) this.close();
      }
    });
    this.#size += Buffer.byteLength(text);
  }

  /** Replaces the file with its first `size` bytes, and then `more`. */
  cutTo(size: number, more: string): void {
    if (!this.#own) this.append(more);
    this.#replace((draft) => {
      copyFileSync(this.#path, draft);
      truncateSync(draft, size);
      writeFileSync(draft, more, { flag: "a" });
    });
    this.#size = size + Buffer.byteLength(more);
  }

  /** Packs the file if its name ends in `.gz`, and throws unless it is still this writer's. */
  finish(): void {
    this.#attempt(() => this.#assertOwn());
    if (/\.gz$/i.test(this.#name)) this.#replace((draft) => writeFileSync(draft, gzipSync(readFileSync(this.#path))));
  }

  close(): void {
    const descriptor = this.#descriptor;
    this.#descriptor = undefined;
    if (descriptor !== undefined) this.#attempt(() => closeSync(descriptor));
  }

  #open(): number {
    const descriptor = openSync(this.#path, constants.O_WRONLY | constants.O_APPEND);
    if (this.#own && !isSameInode(this.#own, fstatSync(descriptor, { bigint: true }))) {
      closeSync(descriptor);
      throw this.#taken("replaced");
    }
    this.#descriptor = descriptor;
    return descriptor;
  }

  #replace(write: (draft: string) => void): void {
    if (!this.#own) return;
    const writeOwn = (draft: string): void => {
      this.#assertOwn();
      write(draft);
      // Copying takes time, in which another writer may have come.
      this.#assertOwn();
      // Windows cannot rename over a file that is open.
      this.close();
    };
    this.#own = this.#attempt(() => replaceWith(this.#path, writeOwn, { durable: this.#durable }));
  }

  #assertOwn(): void {
    if (!this.#own) return;
    const named = statSync(this.#path, { bigint: true, throwIfNoEntry: false });
    if (!named) throw this.#taken("moved or removed");
    if (!isSameInode(this.#own, named)) throw this.#taken("replaced");
    if (Number(named.size) !== this.#size) throw this.#taken("changed");
  }

  #taken(how: string): InputError {
    return new InputError(`Cannot write ${this.#name}: another program has ${how} it.`);
  }

  #attempt<T>(operation: () => T): T {
    return withFile("write", this.#name, operation);
  }
}
