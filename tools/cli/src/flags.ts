import type { Viewer } from "@turnlog/engine";
import { METRICS } from "@turnlog/engine/internal";
import { type Command, InvalidArgumentError, Option } from "commander";

/** About as long as a timer can be set for. */
const LONGEST_WAIT_MS = 2 ** 30;

const UNIT_MS: Readonly<Record<string, number>> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

const MAX_PORT = 65_535;

/** The flags that several commands take, so that each means and reads the same in all. */
export const flag = {
  metric: (): Option =>
    new Option("--metric <name>", "what to play for, in place of the game's own metric").choices(METRICS),
  json: (): Option => new Option("--json", "print the result as JSON"),
  seed: (what = "dice"): Option =>
    new Option("--seed <seed>", `any text; the same seed gives the same ${what} (default: a new one)`),
  setup: (): Option => new Option("--setup <file|json>", "the game's setup: a file, or inline JSON"),
  commands: (): Option =>
    new Option("--commands <file>", "commands to play first, one JSON a line (- is standard input)"),
  names: (): Option =>
    new Option("--names <a,b>", "a name for each seat").argParser((text) => text.split(",").map((name) => name.trim())),
  maxSteps: (byDefault: string): Option =>
    new Option("--max-steps <n>", `stop a match at this many steps (default: ${byDefault})`).argParser(wholeNumber(0)),
  deadline: (byDefault = "10s for an exec bot"): Option =>
    new Option("--deadline <time>", `a bot that thinks longer loses its seat (default: ${byDefault})`).argParser(
      timeout,
    ),
  time: (verb: string, byDefault?: string): Option => {
    const forms = `seconds, or as in 90s, 5m, 1h${byDefault ? ` (default: ${byDefault})` : ""}`;
    return new Option("--time <time>", `${verb} for this long: ${forms}`).argParser(duration);
  },
  shrinkTime: (): Option =>
    new Option("--shrink-time <time>", "shrink each match for at most this long (default: 10s)").argParser(duration),
  noBots: (): Option => new Option("--no-bots", "do not let the game's own bots play"),
  port: (description: string): Option => new Option("--port <port>", description).argParser(wholeNumber(0, MAX_PORT)),
  output: (what: string): Option => new Option("-o, --output <file>", `where to write ${what}`),
  force: (): Option => new Option("--force", "replace a file that exists"),
  game: (): Option => new Option("--game <path>", "the record's game, if it is not built in or listed in package.json"),
  policy: (): Option => new Option("--policy <file>", "show each side's chances, by a value that train has learnt"),
  at: (description: string): Option => new Option("--at <step>", description).argParser(wholeNumber(0)),
  as: (): Option => new Option("--as <seat>", 'show only what a seat (0, 1…) or "public" may see').argParser(viewer),
  stepTimeout: (): Option =>
    new Option("--step-timeout <time>", "a step that takes longer counts as a hang (default: 2s)").argParser(timeout),
  workers: (): Option =>
    new Option("--workers <n>", "threads to use (default: all cores, if the job is large)").argParser(
      wholeNumber(1, 256),
    ),
};

/** How a GAME argument is described. */
export const GAME_HELP = "a built-in game, a .ts or .js file, or a game listed in package.json";

/** What may stand in `--bots`, for the description of each command that takes it. */
export const BOT_HELP =
  'A bot is random, greedy, mcts, mcts:iterations=500, rollout:base=BOT, planner:base=BOT, policy:file=FILE, one of the game\'s own, a .ts or .js file, or "exec:" and a command.';

/** Adds examples to a command's help. */
export function withExamples(command: Command, ...examples: readonly string[]): Command {
  const lines = examples.map((example) => `  turnlog ${command.name()} ${example}`.trimEnd());
  return command.addHelpText("after", `\n${examples.length === 1 ? "Example" : "Examples"}:\n${lines.join("\n")}`);
}

/** Lets an optional value begin with a minus sign, as in `--sprt -5,5`, which commander would take for a flag. */
export function withNegativeValues(command: Command): Command {
  const parse = command.parseOptions.bind(command);
  const takesValue = (word: string): boolean => command.options.some(({ long, optional }) => optional && long === word);
  command.parseOptions = (words) => {
    const isValue = (index: number): boolean => /^-[\d.]/.test(words[index] ?? "") && takesValue(words[index - 1]);
    return parse(
      words.flatMap((word, index) => (isValue(index) ? [] : isValue(index + 1) ? `${word}=${words[index + 1]}` : word)),
    );
  };
  return command;
}

/** A parser for a flag that takes a whole number. */
export function wholeNumber(min: number, max: number = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text) ? Number(text) : Number.NaN;
    if (value >= min && value <= max) return value;
    const range = max === Number.MAX_SAFE_INTEGER ? `from ${min}` : `from ${min} to ${max}`;
    throw new InvalidArgumentError(`It takes a whole number ${range}.`);
  };
}

/** A parser for a flag that takes a long time. A bare number is in seconds. It gives milliseconds. */
export function duration(text: string): number {
  const milliseconds = millisecondsOf(text, "s");
  if (milliseconds > 0 && Number.isSafeInteger(milliseconds)) return milliseconds;
  throw new InvalidArgumentError("It takes a number of seconds, or a time such as 90s, 5m, 1h or 7d.");
}

/** A parser for a flag that limits a short wait. A bare number is in milliseconds, which it gives. */
export function timeout(text: string): number {
  const milliseconds = millisecondsOf(text, "ms");
  if (milliseconds > 0 && milliseconds <= LONGEST_WAIT_MS) return milliseconds;
  throw new InvalidArgumentError(`It takes milliseconds from 1 to ${LONGEST_WAIT_MS}, or a time such as 500ms or 2s.`);
}

function millisecondsOf(text: string, bareUnit: string): number {
  const [, amount, unit] = /^(\d*\.?\d+)(ms|s|m|h|d|)$/.exec(text) ?? [];
  return Math.ceil(Number(amount) * UNIT_MS[unit || bareUnit]);
}

/** A parser for a flag that may be given several times. */
export function repeated(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

function viewer(text: string): Viewer {
  if (text === "public" || text === "all") return text;
  if (/^\d+$/.test(text)) return Number(text);
  throw new InvalidArgumentError('It takes a seat\'s number, "public" or "all".');
}
