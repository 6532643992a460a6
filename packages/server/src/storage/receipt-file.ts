import { existsSync, rmSync } from "node:fs";
import { GrowingFile, readText, withFile } from "@turnlog/base/node";
import { Receipt, type Receipts } from "../matches/receipts.ts";
import { parseStored } from "./entry.ts";

const MAX_BYTES = 2 ** 28;

/** A match's receipts, one a line. A step's is written before the step, and counts only if the step follows. */
export class ReceiptFile {
  #output: GrowingFile | undefined;

  constructor(private readonly file: string) {}

  /** Those of a match that is at `revision`. */
  read(revision: number): Receipt[] {
    if (!existsSync(this.file)) return [];
    // What follows the last newline was never acknowledged.
    const lines = readText(this.file, MAX_BYTES).toString().split("\n").slice(0, -1);
    return lines.map((line) => parseStored(Receipt, line, this.file)).filter((kept) => kept.revision <= revision);
  }

  /** Leaves only `receipts` in the file. One whose step never came would otherwise pass for that of the next step. */
  rewrite(receipts: Receipts): void {
    this.#output = existsSync(this.file) ? this.#begin(receipts.all()) : undefined;
  }

  append(receipt: Receipt): void {
    if (this.#output) this.#output.append(lineOf(receipt));
    else this.#output = this.#begin([receipt]);
  }

  remove(): void {
    withFile("write", this.file, () => rmSync(this.file, { force: true }));
  }

  #begin(receipts: readonly Receipt[]): GrowingFile {
    return new GrowingFile(this.file, Buffer.from(receipts.map(lineOf).join("")), { force: true, durable: true });
  }
}

function lineOf(receipt: Receipt): string {
  return `${JSON.stringify(receipt)}\n`;
}
