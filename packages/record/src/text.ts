import { InputError } from "turnlog";
import { messageOf } from "#engine";
import { gunzip, toBytes } from "#platform";
import { tooLarge } from "./limits.ts";

/** Text as UTF-8 with no byte order mark. It unpacks gzip, and converts UTF-16 as Windows writes it. */
export function toUtf8(stored: Uint8Array, file: string, maxBytes: number): Uint8Array {
  const bytes = stored[0] === 0x1f && stored[1] === 0x8b ? unpack(stored, file, maxBytes) : stored;
  if (bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf) return bytes.subarray(3);
  const encoding = sixteenBitEncoding(bytes);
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

// Without a byte order mark, the zero byte beside the first character (JSON starts with ASCII) gives UTF-16 away.
function sixteenBitEncoding([first, second]: Uint8Array): string | undefined {
  if ((first === 0xff && second === 0xfe) || (first > 0 && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second > 0)) return "utf-16be";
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
