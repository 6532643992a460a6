import { gunzip, toBytes } from "#platform";
import { InputError, messageOf, tooLarge } from "../errors.ts";

/** Text as UTF-8 with no byte order mark, unpacked if it is gzip. It stays bytes: a record may not fit in a string. */
export function toUtf8(stored: Uint8Array, file: string, maxBytes: number): Uint8Array {
  const bytes = stored[0] === 0x1f && stored[1] === 0x8b ? unpack(stored, file, maxBytes) : stored;
  const [first, second, third] = bytes;
  if (first === 0xef && second === 0xbb && third === 0xbf) return bytes.subarray(3);
  const encoding = first === 0xff && second === 0xfe ? "utf-16le" : first === 0xfe && second === 0xff && "utf-16be";
  return encoding ? toBytes(new TextDecoder(encoding).decode(bytes)) : bytes;
}

export function isUtf8(bytes: Uint8Array): boolean {
  try {
    new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

function unpack(packed: Uint8Array, file: string, maxBytes: number): Uint8Array {
  let bytes: Uint8Array | undefined;
  try {
    bytes = gunzip(packed, maxBytes);
  } catch (error) {
    throw new InputError(`Cannot unpack ${file}: ${messageOf(error)}.`);
  }
  if (!bytes) throw tooLarge(`${file}, unpacked,`, maxBytes);
  return bytes;
}
