import { InputError } from "@turnlog/base";

/** A record that cannot be read. The message names the file, the line and the cause. */
export class RecordError extends InputError {
  override name = "RecordError";

  constructor(
    /** The file at fault. */
    readonly file: string,
    /** The line at fault, counting from 1; `undefined` if it is the file as a whole. */
    readonly line: number | undefined,
    reason: string,
  ) {
    super(`${file}${line === undefined ? "" : `, line ${line}`}: ${reason}`);
  }
}

/** Something that was not written, because no record that held it could be read again. */
export class UnrecordableError extends InputError {
  override name = "UnrecordableError";

  constructor(what: string, reason: string) {
    super(`Cannot record ${what}: ${reason}`);
  }
}
