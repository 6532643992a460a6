// The program that `npx turnlog` starts.

import { EXIT, invocation } from "./invocation.ts";
import { main } from "./main.ts";

for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    // The reader of a pipe, such as `head`, has seen all that it wants.
    if (error.code === "EPIPE") process.exit(invocation.exitCode);
    if (stream === process.stdout) process.stderr.write(`turnlog: Cannot write to standard output: ${error.message}\n`);
    process.exit(EXIT.badInput);
  });
}

const exitCode = await main(process.argv.slice(2), process);
// A screen that a signal has closed sets the code itself.
process.exitCode ??= exitCode;
