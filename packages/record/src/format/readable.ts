import { counted, describeProblem, firstProblem, inMebibytes, isPlain, quote, toBytes } from "@turnlog/base";
import { UnrecordableError } from "../errors.ts";
import { BadLine, StoredOutcome } from "./decode.ts";
import { MAX_DRAWS, MAX_LINE_BYTES, MAX_SEATS } from "./lines.ts";

// A writer asks these before it writes, so that it never writes what a reader would refuse.

/** The most bytes of UTF-8 that one unit of a string takes. */
const BYTES_A_UNIT = 3;

/** Fields as a line, once the reader's own `decode` has accepted them. `what` names them in a refusal. */
export function readableLine<Fields extends object>(
  what: string,
  fields: Fields,
  decode: (fields: Fields) => unknown,
): string {
  if ("draws" in fields && Number(fields.draws) > MAX_DRAWS) {
    throw new UnrecordableError(what, `the match is past the limit of ${counted(MAX_DRAWS, "random draw")}.`);
  }
  try {
    decode(fields);
  } catch (error) {
    throw error instanceof BadLine ? new UnrecordableError(what, `a reader would say that ${error.message}`) : error;
  }
  const text = JSON.stringify(fields);
  if (!fitsInLine(text)) {
    throw new UnrecordableError(what, `the line would be longer than the limit of ${inMebibytes(MAX_LINE_BYTES)}.`);
  }
  return `${text}\n`;
}

export function fitsInLine(text: string, maxBytes: number = MAX_LINE_BYTES): boolean {
  return text.length * BYTES_A_UNIT <= maxBytes || (text.length <= maxBytes && toBytes(text).length <= maxBytes);
}

export function assertRecordableSeats(count: number): void {
  if (count <= MAX_SEATS) return;
  throw new UnrecordableError(counted(count, "seat"), `the limit is ${MAX_SEATS.toLocaleString("en-US")}.`);
}

/** What keeps an outcome out of a closing line, if anything. */
export function outcomeFault(outcome: unknown): UnrecordableError | undefined {
  const { error } = StoredOutcome.safeParse(outcome);
  const what = isPlain(outcome) ? `the outcome ${quote(outcome)}` : "the outcome";
  return error && new UnrecordableError(what, describeProblem(firstProblem(error, outcome)));
}
