import { writeSync } from "node:fs";
import { Socket } from "node:net";

/** A child reports and is given orders on descriptors of their own, as a game may use the standard ones. */
export const REPORTS = 3;
export const ORDERS = 4;
/** Where a child that is lent its parent's standard input and output finds them, and its journal. */
export const LENT_INPUT = 5;
export const LENT_OUTPUT = 6;
export const JOURNAL = 7;

const CHUNK_BYTES = 2 ** 16;

/** Reads a pipe without a stream's buffering, which costs as much as a step. The next chunk overwrites the last. */
export function readPipe(fd: number, onChunk: (chunk: Buffer) => void): Socket {
  const buffer = Buffer.alloc(CHUNK_BYTES);
  const callback = (length: number): boolean => {
    onChunk(buffer.subarray(0, length));
    return true;
  };
  const options = { fd, writable: false, onread: { buffer, callback } };
  return new Socket(options);
}

/** For a descriptor that blocks. */
export function writeAll(fd: number, text: string): void {
  for (let rest = writeSome(fd, text); rest; ) rest = writeSome(fd, rest);
}

/** Writes once, and gives the bytes that did not fit, if any. */
export function writeSome(fd: number, data: string | Buffer): Buffer | undefined {
  // The branches are two overloads of `writeSync`.
  const written = typeof data === "string" ? writeSync(fd, data) : writeSync(fd, data);
  return written === Buffer.byteLength(data) ? undefined : Buffer.from(data).subarray(written);
}
