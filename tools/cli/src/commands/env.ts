import { createRequire } from "node:module";
import type { Command } from "commander";
import { InputError, printable, type Scene } from "turnlog";
import { serveEnv } from "#env";
import { claimStdout } from "../claim-stdout.ts";
import { userFrames } from "../failure.ts";
import { withExamples } from "../flags.ts";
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
  const { version } = createRequire(import.meta.url)("turnlog/package.json");
  await serveEnv({ input: process.stdin, output: claimStdout(), version, draw, framesOf: userFrames });
}

async function draw(scene: Scene | undefined, view: object): Promise<string> {
  return scene ? (await import("#tui")).sceneText(scene) : layOutJson(view).map(printable).join("\n");
}
