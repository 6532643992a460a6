import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { constants, gunzipSync } from "node:zlib";
import { InputError } from "turnlog";
import { messageOf } from "#engine";
import { inMebibytes } from "../limits.ts";
import { systemCode, withFile } from "./system-error.ts";

const STANDARD_INPUT = 0;
const CHUNK_BYTES = 2 ** 16;
const RETRY_MS = 5;

/** A text file as UTF-8 with no byte order mark, however it was saved. `-` is standard input. */
export function readText(file: string, maxBytes: number): Buffer {
  return toUtf8(
    withFile("read", file, () => readBytes(file, maxBytes)),
    file,
    maxBytes,
  );
}

/** Unpacks gzip, and converts UTF-16 as Windows writes it. */
export function toUtf8(stored: Buffer, file: string, maxBytes: number): Buffer {
  const bytes = stored[0] === 0x1f && stored[1] === 0x8b ? unpack(stored, file, maxBytes) : stored;
  if (bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf) return bytes.subarray(3);
  const encoding = sixteenBitEncoding(bytes);
  return encoding ? Buffer.from(new TextDecoder(encoding).decode(bytes)) : bytes;
}

// Without a byte order mark, the zero byte beside the first character (JSON starts with ASCII) gives UTF-16 away.
function sixteenBitEncoding([first, second]: Buffer): string | undefined {
  if ((first === 0xff && second === 0xfe) || (first > 0 && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second > 0)) return "utf-16be";
}

function unpack(packed: Buffer, file: string, maxBytes: number): Buffer {
  try {
    // The flush mode keeps what there is of a file that was cut off.
    return gunzipSync(packed, { maxOutputLength: maxBytes, finishFlush: constants.Z_SYNC_FLUSH, chunkSize: 2 ** 18 });
  } catch (error) {
    if (systemCode(error) === "ERR_BUFFER_TOO_LARGE") throw tooLarge(`${file}, unpacked,`, maxBytes);
    throw new InputError(`Cannot unpack ${file}: ${messageOf(error)}.`);
  }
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

export function tooLarge(what: string, maxBytes: number): InputError {
  return new InputError(`${what} is larger than the limit of ${inMebibytes(maxBytes)}.`);
}
