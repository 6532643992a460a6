// What `#platform` gives. Node has it from node/platform.ts, and a browser from browser-platform.ts.

/** A SHA-256 that is fed text piece by piece. */
export interface Sha256 {
  update(text: string): Sha256;
  /** The digest of all so far. More can still be added. */
  hex(): string;
}

/** A file that is read piece by piece. */
export interface OpenFile {
  readonly size: number;
  /** Fills `target` from an offset, and returns how many bytes there were. */
  read(target: Uint8Array, offset: number): number;
  close(): void;
}

/** The few things that Node does faster than a browser, or that only Node can do. */
export interface Platform {
  sha256(): Sha256;
  /** Bytes whose content may be anything. */
  allocate(size: number): Uint8Array;
  /** A copy of bytes, or text as UTF-8. */
  toBytes(content: string | Uint8Array): Uint8Array;
  decodeUtf8(bytes: Uint8Array, start: number, end: number): string;
  /** Unpacks as much as there is of a gzip stream. Gives `undefined` if that is more than `maxBytes`. */
  gunzip(packed: Uint8Array, maxBytes: number): Uint8Array | undefined;
  readFile(file: string, maxBytes: number): Uint8Array;
  /** Opens a plain file whose size is above `minBytes` and at most `maxBytes`. */
  openLargeFile(file: string, minBytes: number, maxBytes: number): OpenFile | undefined;
  /** Runs a job, and says whether it returned. Node stops one that takes longer than `timeoutMs`; a browser cannot. */
  returnsWithin(timeoutMs: number, job: () => void): boolean;
}
