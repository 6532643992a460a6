import { InputError, suggest } from "@turnlog/base";
import type { BotStart } from "@turnlog/engine";

/** What a numeric option may be. */
export interface OptionRange {
  readonly min: number;
  readonly whole?: boolean;
}

/** A built-in bot's options, checked against the table of those that it has. */
export function readOptions<Name extends string>(
  bot: string,
  ranges: Readonly<Record<Name, OptionRange>>,
  options: BotStart["options"],
  hasBase = false,
): Partial<Record<Name, number>> {
  const isKnown = (name: string): name is Name => Object.hasOwn(ranges, name);
  const values: Partial<Record<Name, number>> = {};
  for (const [name, value] of Object.entries(options)) {
    if (!isKnown(name)) {
      const hint = suggest(name, Object.keys(ranges), "options");
      throw new InputError(`The bot ${bot} has no option "${name}". ${hint}${hasBase ? quotingHint(bot) : ""}`);
    }
    const { min, whole } = ranges[name];
    if (typeof value !== "number" || !(whole ? Number.isInteger(value) : Number.isFinite(value)) || value < min) {
      const kind = whole ? "whole number" : "number";
      throw new InputError(`The option "${name}" of ${bot} takes a ${kind} from ${min}, not ${JSON.stringify(value)}.`);
    }
    values[name] = value;
  }
  return values;
}

function quotingHint(bot: string): string {
  return ` A base with options of its own goes in quotes that the shell keeps: '${bot}:base="mcts:iterations=50"'.`;
}
