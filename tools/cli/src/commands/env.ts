import { Writable } from "node:stream";
import { InputError, printable } from "@turnlog/base";
import type { Scene } from "@turnlog/engine";
import { serveEnv } from "@turnlog/env/internal";
import type { Command } from "commander";
import { userFrames } from "../failure.ts";
import { withExamples } from "../flags.ts";
import { VERSION } from "../invocation.ts";
import { layOutJson } from "../reports/json-layout.ts";

export function define(command: Command): void {
  withExamples(command, "< requests.bin > replies.bin")
    .description(
      "Step many matches at once for a learner, over a binary protocol on stdio. The Python package starts this itself.",
    )
    .action(serve);
}

async function serve(): Promise<void> {
  if (process.stdin.isTTY) {
    throw new InputError("turnlog env speaks a binary protocol to a program, such as turnlog's Python package.");
  }
  await serveEnv({ input: process.stdin, output: claimStdout(), version: VERSION, draw, framesOf: userFrames });
}

// Only a learner that renders should wait for Ink to load.
async function draw(scene: Scene | undefined, view: object): Promise<string> {
  return scene ? (await import("@turnlog/tui")).sceneText(scene) : layOutJson(view).map(printable).join("\n");
}

/** The only way left to standard output: from now on `console.log` and `process.stdout.write` go to standard error. */
function claimStdout(): Writable {
  const { stdout, stderr } = process;
  const write = stdout.write.bind(stdout);
  const output = new Writable({ decodeStrings: false, write: (text, encoding, done) => write(text, encoding, done) });
  stdout.write = stderr.write.bind(stderr);
  stdout.on("error", (error) => output.destroy(error));
  return output;
}
