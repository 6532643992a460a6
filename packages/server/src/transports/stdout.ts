import { Writable } from "node:stream";

let claimed: Writable | undefined;

/**
 * The only way left to standard output: from now on `console.log` and `process.stdout.write` go to standard error.
 * `serveStdio` calls it. Call it earlier if a game may print while it loads.
 */
export function claimStdout(): Writable {
  if (claimed) return claimed;
  const { stdout, stderr } = process;
  const write = stdout.write.bind(stdout);
  const output = new Writable({ decodeStrings: false, write: (text, encoding, done) => write(text, encoding, done) });
  stdout.write = stderr.write.bind(stderr);
  stdout.on("error", (error) => output.destroy(error));
  claimed = output;
  return output;
}
