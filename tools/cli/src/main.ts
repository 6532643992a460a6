import { Command, CommanderError } from "commander";
import { reportFailure } from "./failure.ts";
import { EXIT, type Io, invocation, VERSION } from "./invocation.ts";
import { SUBCOMMANDS } from "./subcommands.ts";

/** Runs the command line on the words after `turnlog`, and gives its exit code. */
export async function main(argv: readonly string[], io: Io): Promise<number> {
  Object.assign(invocation, { io, exitCode: undefined });
  const words = argv[0] === "help" ? [...argv.slice(1, 2), "--help"] : argv;
  try {
    await (await createProgram(words[0], io)).parseAsync(words, { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT.badInput;
    reportFailure(error);
  }
  return invocation.exitCode ?? 0;
}

async function createProgram(chosen: string | undefined, { stdout, stderr }: Io): Promise<Command> {
  const program = new Command("turnlog")
    .description("Replay and debug matches, property-test rules, and run bots, for any turn-based game.")
    .version(VERSION)
    .helpCommand(false)
    .addHelpText(
      "after",
      "\nExample:\n  turnlog run alpaca-emblem --open\n\nturnlog COMMAND --help says more about each.",
    )
    .configureOutput({
      writeOut: (text) => stdout.write(text),
      writeErr: (text) => stderr.write(text),
      outputError: (message, write) => write(asOwnMessage(message)),
    })
    .exitOverride();
  for (const [group, subcommands] of Object.entries(SUBCOMMANDS)) {
    for (const [name, summary] of Object.entries(subcommands)) {
      const command = program.command(name).helpGroup(group).summary(summary);
      if (name === chosen) (await loadCommand(name)).define(command);
    }
  }
  return program;
}

function loadCommand(name: string): Promise<{ define(command: Command): void }> {
  return import(new URL(`commands/${name}.js`, import.meta.url).href);
}

function asOwnMessage(message: string): string {
  const text = message.replace(/^error: /, "").replace(/\.?\n\((Did you mean .*)\)/, ". $1");
  return `turnlog: ${text.trimEnd().replace(/\p{Cc}/gu, "?")}\n`;
}
