import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

/** A path in the checkout of turnlog that is being measured. */
export function inRepository(path: string): string {
  return fileURLToPath(new URL(path, import.meta.resolve("turnlog/package.json")));
}

/** The command line, as a user runs it. */
export const BIN: string = inRepository("bin/turnlog.js");

/** The JSON that a script prints. Each gets a process, since what V8 has learnt from one would change the next. */
export function inOwnProcess<Result>(script: URL, ...args: string[]): Result {
  const output = execFileSync(process.execPath, [fileURLToPath(script), ...args], {
    env: { ...process.env, NODE_ENV: "production" },
    stdio: ["ignore", "pipe", "inherit"],
  });
  return JSON.parse(output.toString());
}
