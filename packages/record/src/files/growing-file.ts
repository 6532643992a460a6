import {
  closeSync,
  copyFileSync,
  fdatasyncSync,
  openSync,
  readFileSync,
  statSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { gzipSync } from "node:zlib";
import { withFile } from "./system-error.ts";
import { replaceWith, type WriteOptions, writeWhole } from "./write.ts";

/** A file that is only ever appended to, or replaced whole, so that a reader never sees it half changed. */
export class GrowingFile {
  readonly #file: string;
  readonly #durable: boolean;
  #descriptor: number;
  #size: number;

  constructor(file: string, content: Buffer, options: WriteOptions & { readonly durable?: boolean }) {
    writeWhole(file, content, options);
    this.#file = file;
    this.#durable = options.durable ?? false;
    this.#size = content.length;
    this.#descriptor = this.#attempt(() => openSync(file, "a"));
    this.#attempt(() => this.#flush());
  }

  get size(): number {
    return this.#size;
  }

  append(text: string): void {
    this.#attempt(() => {
      writeFileSync(this.#descriptor, text);
      this.#flush();
    });
    this.#size += Buffer.byteLength(text);
  }

  /** Replaces the file with its first `size` bytes. */
  cutTo(size: number): void {
    this.#size = size;
    this.#attempt(() => {
      if (!statSync(this.#file).isFile()) return;
      replaceWith(this.#file, (draft) => {
        copyFileSync(this.#file, draft);
        truncateSync(draft, size);
      });
      closeSync(this.#descriptor);
      this.#descriptor = openSync(this.#file, "a");
      this.#flush();
    });
  }

  /** Closes the file, and packs it if its name ends in `.gz`. */
  close(): void {
    this.#attempt(() => {
      closeSync(this.#descriptor);
      if (!this.#file.toLowerCase().endsWith(".gz")) return;
      replaceWith(this.#file, (draft) => writeFileSync(draft, gzipSync(readFileSync(this.#file))));
    });
  }

  #flush(): void {
    if (this.#durable) fdatasyncSync(this.#descriptor);
  }

  #attempt<T>(operation: () => T): T {
    return withFile("write", this.#file, operation);
  }
}
