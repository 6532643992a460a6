import { toBytes, toUtf8 } from "@turnlog/base";
import { RecordError } from "./errors.ts";
import { BadLine, decodeHeader } from "./format/decode.ts";
import { LineReader, UnreadableLine } from "./format/line-reader.ts";
import type { RecordHeader } from "./format/lines.ts";
import { MAX_RECORD_BYTES } from "./format/lines.ts";
import { RecordBytes } from "./record-bytes.ts";

/** A record to read: the path of a file, or its content with a name for messages. */
export type RecordInput = string | { readonly file: string; readonly content: string | Uint8Array };

/** A record read as far as its header, which says what game to read the rest with. It can be read on only once. */
export interface RecordSource {
  readonly file: string;
  readonly header: RecordHeader;
  readonly bytes: RecordBytes;
  readonly lines: LineReader;
}

export function openSource(input: RecordInput): RecordSource {
  const file = typeof input === "string" ? input : input.file;
  const bytes =
    typeof input === "string"
      ? RecordBytes.ofFile(file)
      : RecordBytes.inMemory(toUtf8(toBytes(input.content), file, MAX_RECORD_BYTES));
  const lines = new LineReader(bytes);
  return { file, bytes, lines, header: atLine({ file, bytes, lines }, () => readHeader(file, lines)) };
}

/** Runs a reading of lines, and gives a `BadLine` its file and number. A record that fails is closed. */
export function atLine<T>({ file, bytes, lines }: Omit<RecordSource, "header">, read: () => T): T {
  try {
    return read();
  } catch (error) {
    const failure =
      error instanceof BadLine ? new RecordError(file, lines.numberAt(lines.start), error.message) : error;
    bytes.close();
    throw failure;
  }
}

function readHeader(file: string, lines: LineReader): RecordHeader {
  const looksLikeHeader = (): boolean => lines.textAt(lines.start).includes('"turnlog"');
  let line: unknown;
  try {
    line = lines.next();
  } catch (error) {
    if (!(error instanceof UnreadableLine) || looksLikeHeader()) throw error;
    return decodeHeader(undefined);
  }
  if (line === undefined && !lines.isCutMidLine) throw new RecordError(file, undefined, "the file is empty.");
  if (line === undefined && looksLikeHeader()) {
    const hasBareReturns = lines.textAt(lines.start).includes("}\r{");
    throw new BadLine(
      hasBareReturns
        ? "its lines end in CR alone. Save it with LF or CRLF."
        : "the record is cut off within its header.",
    );
  }
  return decodeHeader(line);
}
