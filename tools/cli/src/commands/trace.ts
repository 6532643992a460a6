import { relative } from "node:path";
import { InputError, printable } from "@turnlog/base";
import { loadTimeline } from "@turnlog/loader";
import { debugStep, traceStep } from "@turnlog/trace";
import { type Command, Option } from "commander";
import { flag, wholeNumber, withExamples } from "../flags.ts";
import { readCommand } from "../input/command-list.ts";
import { invocation } from "../invocation.ts";
import { printEach, printJsonList, warn } from "../output.ts";
import { describeTrace, linesAsJson, traceAsJson } from "../reports/trace.ts";

/** Where Chrome and VS Code look for Node. */
const DEBUGGER_PORT = 9229;

type Options = {
  at: number;
  all?: boolean;
  command?: string;
  player?: number;
  inspect?: boolean;
  port?: number;
  game?: string;
  json?: boolean;
};

export function define(command: Command): void {
  withExamples(
    command,
    "match.jsonl --at 24",
    `match.jsonl --at 23 --command '{"type":"endTurn"}'`,
    "match.jsonl --at 24 --inspect",
  )
    .description("Decide a recorded step again, and show the lines of the rules that ran, with their values.")
    .argument("<file>", "a record")
    .addOption(flag.at("the step to trace; 0 is the start").makeOptionMandatory())
    .option("--all", "unfold every call, and those of refuse and reduce")
    .option("--command <json>", "trace this command, tried after the step, in place of the step")
    .addOption(new Option("--player <seat>", "who tries it (default: the first active seat)").argParser(wholeNumber(0)))
    .option("--inspect", "wait for Chrome's or VS Code's debugger, and stop in the rule")
    .addOption(flag.port(`the port for the debugger (default: ${DEBUGGER_PORT})`).implies({ inspect: true }))
    .addOption(flag.game())
    .addOption(flag.json())
    .action(trace);
}

async function trace(file: string, options: Options): Promise<void> {
  const tried = options.command === undefined ? undefined : readCommand(options.command, "--command");
  if (options.player !== undefined && !tried) throw new InputError("--player needs --command.");
  const request = { step: options.at, command: tried?.command, player: options.player ?? tried?.player };
  const timeline = await loadTimeline(file, options.game);
  warn(...timeline.warnings);
  const traced = await traceStep(timeline, request);
  if (options.inspect) {
    await debugStep(timeline, request, traced, {
      port: options.port ?? DEBUGGER_PORT,
      onWaiting({ file: source, line }) {
        const how = 'Open chrome://inspect, or choose "Attach to Node Process" in VS Code.';
        invocation.io.stderr.write(`The step will stop at ${printable(relative(".", source))}:${line}. ${how}\n`);
      },
    });
  }
  if (options.json) return printJsonList(traceAsJson(traced), "lines", linesAsJson(traced));
  const place = `${timeline.game.name}, ${tried ? "after step" : "step"} ${options.at}`;
  await printEach(describeTrace(traced, place, options));
}
