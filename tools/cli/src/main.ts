import { createRequire } from "node:module";
import type * as Commander from "commander";
import { SUBCOMMANDS } from "./subcommands.ts";

const require = createRequire(import.meta.url);
// Importing it would have Node scan its CommonJS source for exports, which is a good part of `--help`'s time.
const { Command, CommanderError }: typeof Commander = require("commander");

const BAD_USAGE = 2;
/** Starting is most of their time, and none of their modules has a top-level `await`. */
const QUICK_COMMANDS = ["show", "find", "why", "diff"];

for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    // The reader of a pipe, such as `head`, has seen all that it wants.
    if (error.code === "EPIPE") process.exit();
    if (stream === process.stdout) process.stderr.write(`turnlog: Cannot write to standard output: ${error.message}\n`);
    process.exit(BAD_USAGE);
  });
}

try {
  await (await createProgram(process.argv.slice(2))).parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : BAD_USAGE;
  else (await import("./failure.ts")).reportFailure(error);
}

async function createProgram([first, second]: readonly string[]): Promise<Commander.Command> {
  const program = new Command("turnlog")
    .description("Replay and debug matches, property-test rules, and run bots, for any turn-based game.")
    .version(require("turnlog/package.json").version)
    .helpCommand(false)
    .addHelpText(
      "after",
      "\nExample:\n  turnlog run alpaca-emblem --open\n\nturnlog COMMAND --help says more about each.",
    )
    .configureOutput({ outputError: (message, write) => write(asOwnMessage(message)) })
    .exitOverride();
  const isHelp = first === "help";
  if (isHelp) process.argv.splice(2, 2, ...(second === undefined ? [] : [second]), "--help");
  for (const [group, subcommands] of Object.entries(SUBCOMMANDS)) {
    for (const [name, summary] of Object.entries(subcommands)) {
      const command = program.command(name).helpGroup(group).summary(summary);
      if (name === (isHelp ? second : first)) (await loadCommand(name)).define(command);
    }
  }
  return program;
}

/** `require` reads a few hundred ES modules sooner than `import` does. Node 22.12 would warn of it. */
async function loadCommand(name: string): Promise<{ define(command: Commander.Command): void }> {
  const file = `./commands/${name}.js`;
  return QUICK_COMMANDS.includes(name) && !process.version.startsWith("v22.12.") ? require(file) : import(file);
}

function asOwnMessage(message: string): string {
  const text = message.replace(/^error: /, "").replace(/\.?\n\((Did you mean .*)\)/, ". $1");
  return `turnlog: ${text.trimEnd().replace(/\p{Cc}/gu, "?")}\n`;
}
