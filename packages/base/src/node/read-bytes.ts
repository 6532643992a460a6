import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { tooLarge } from "../errors.ts";
import { systemCode, withFile } from "./system-error.ts";

const STANDARD_INPUT = 0;
const CHUNK_BYTES = 2 ** 16;
const RETRY_MS = 5;

/** The bytes of a file, as they are stored. `-` is standard input. */
export function readFile(file: string, maxBytes: number): Buffer {
  return withFile("read", file, () => readBytes(file, maxBytes));
}

function readBytes(file: string, maxBytes: number): Buffer {
  const descriptor = file === "-" ? STANDARD_INPUT : openSync(file, "r");
  try {
    const { size } = fstatSync(descriptor);
    if (size > maxBytes) throw tooLarge(file, maxBytes);
    // A pipe has no size, so the buffer grows until the input ends.
    let buffer = Buffer.allocUnsafe(size + CHUNK_BYTES);
    let length = 0;
    for (let count = readMore(descriptor, buffer, 0); count > 0; count = readMore(descriptor, buffer, length)) {
      length += count;
      if (length > maxBytes) throw tooLarge(file, maxBytes);
      if (length === buffer.length) buffer = Buffer.concat([buffer], Math.min(length * 2, maxBytes + 1));
    }
    return buffer.subarray(0, length);
  } finally {
    if (descriptor !== STANDARD_INPUT) closeSync(descriptor);
  }
}

function readMore(descriptor: number, buffer: Buffer, offset: number): number {
  for (;;) {
    try {
      return readSync(descriptor, buffer, offset, buffer.length - offset, null);
    } catch (error) {
      // Standard input may be a non-blocking pipe whose writer is slower than we are.
      if (systemCode(error) !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
    }
  }
}
