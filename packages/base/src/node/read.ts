import { toUtf8 } from "../text/decode.ts";
import { readFile } from "./read-bytes.ts";

/** A text file as UTF-8 with no byte order mark, however it was saved. `-` is standard input. */
export function readText(file: string, maxBytes: number): Buffer {
  const { buffer, byteOffset, length } = toUtf8(readFile(file, maxBytes), file, maxBytes);
  return Buffer.from(buffer, byteOffset, length);
}
