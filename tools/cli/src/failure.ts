import { fileURLToPath } from "node:url";
import { InputError, messageOf, printableLines } from "@turnlog/base";
import { RuleError } from "@turnlog/engine";
import { EXIT, invocation } from "./invocation.ts";
import { printError, warn } from "./output.ts";

/** A frame of turnlog names a built file or, once source maps are on, its source. */
const OWN_FILE = /^(dist[\\/])?(packages|tools)[\\/](?!games[\\/])/;
const ROOT_URL = new URL(".", import.meta.resolve("turnlog/package.json"));
const ROOTS = [ROOT_URL.href, fileURLToPath(ROOT_URL)];
const LIBRARY_FRAME = /node_modules[\\/](immer|commander|piscina)[\\/]|node:internal|at <anonymous>:/;

/** Tells the user why a command failed, and sets the exit code. Only a fault in code gets a stack. */
export function reportFailure(error: unknown): void {
  if (error instanceof InputError) {
    printError(error.message);
    invocation.exitCode = EXIT.badInput;
  } else if (error instanceof RuleError) {
    printError(error.message);
    invocation.io.stderr.write(userFrames(error.cause));
    invocation.exitCode = EXIT.finding;
  } else {
    invocation.io.stderr.write(
      `turnlog: ${printableLines(error instanceof Error ? String(error.stack) : String(error))}\n`,
    );
    invocation.exitCode = EXIT.finding;
  }
}

/** Tells of a failure that a server goes on after. */
export function logFailure(error: unknown): void {
  warn(messageOf(error));
  if (error instanceof RuleError) invocation.io.stderr.write(userFrames(error.cause));
  else if (error instanceof Error && !(error instanceof InputError)) {
    invocation.io.stderr.write(`${printableLines(String(error.stack))}\n`);
  }
}

/** The frames that lie in a game's own code, of an error or of the text of its stack. */
export function userFrames(thrown: unknown): string {
  const lines = String(thrown instanceof Error ? thrown.stack : thrown).split("\n");
  const frames = lines.filter((line) => /^\s+at .*:\d+/.test(line) && !LIBRARY_FRAME.test(line) && !isOwn(line));
  return frames.map((frame) => `${printableLines(frame)}\n`).join("");
}

function isOwn(frame: string): boolean {
  return ROOTS.some((root) => OWN_FILE.test(frame.split(root)[1] ?? ""));
}
