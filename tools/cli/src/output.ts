import { once } from "node:events";
import { printable, printableLines } from "@turnlog/base";
import chalk, { chalkStderr } from "chalk";
import { invocation } from "./invocation.ts";

const WRITE_LENGTH = 2 ** 16;

/** The colours of every command. Each makes its text printable, so users' text may be passed as it is. */
export const tone = {
  plain: printable,
  heading: (text: string): string => chalk.bold(printable(text)),
  good: (text: string): string => chalk.green(printable(text)),
  bad: (text: string): string => chalk.red(printable(text)),
  quiet: (text: string): string => chalk.dim(printable(text)),
  command: (text: string): string => chalk.cyan(printable(text)),
};

/** Writes lines of a result. Text from a user, a game or a record must have gone through a `tone`. */
export function print(...lines: readonly string[]): void {
  invocation.io.stdout.write(`${lines.join("\n")}\n`);
}

/** Writes a result for programs. It is the same JSON with any control characters escaped. */
export function printJson(value: unknown): void {
  print(printable(JSON.stringify(value)));
}

/** Writes a table for programs, with any control characters but its line breaks escaped. */
export function printCsv(csv: string): void {
  invocation.io.stdout.write(printableLines(csv));
}

/** As `print`, for more lines than memory may hold. */
export function printEach(lines: Iterable<string>): Promise<void> {
  return printPieces(lines, (line) => `${line}\n`);
}

/** As `printJson`, for an object whose last field is a list that may be too long for one string. */
export async function printJsonList(fields: object, name: string, items: Iterable<object>): Promise<void> {
  invocation.io.stdout.write(printable(JSON.stringify({ ...fields, [name]: [] })).slice(0, -"]}".length));
  await printPieces(items, (item, index) => (index > 0 ? "," : "") + printable(JSON.stringify(item)));
  print("]}");
}

async function printPieces<Item>(items: Iterable<Item>, textOf: (item: Item, index: number) => string): Promise<void> {
  let [text, index] = ["", 0];
  for (const item of items) {
    text += textOf(item, index++);
    if (text.length < WRITE_LENGTH) continue;
    if (!invocation.io.stdout.write(text)) await once(invocation.io.stdout, "drain");
    text = "";
  }
  invocation.io.stdout.write(text);
}

export function warn(...warnings: readonly string[]): void {
  for (const warning of warnings)
    invocation.io.stderr.write(`${chalkStderr.yellow("warning:")} ${printable(warning)}\n`);
}

export function printError(message: string): void {
  invocation.io.stderr.write(`${chalkStderr.red("turnlog:")} ${printableLines(message)}\n`);
}

/** Whether a person is there: both the keys and the screen are a terminal's. */
export function hasTerminal(): boolean {
  return Boolean(process.stdin.isTTY && invocation.io.stdout.isTTY) && process.env.TERM !== "dumb";
}
