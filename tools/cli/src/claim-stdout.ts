import { Writable } from "node:stream";

/** The only way left to standard output: from now on `console.log` and `process.stdout.write` go to standard error. */
export function claimStdout(): Writable {
  const { stdout, stderr } = process;
  const write = stdout.write.bind(stdout);
  const output = new Writable({ decodeStrings: false, write: (text, encoding, done) => write(text, encoding, done) });
  stdout.write = stderr.write.bind(stderr);
  stdout.on("error", (error) => output.destroy(error));
  return output;
}
