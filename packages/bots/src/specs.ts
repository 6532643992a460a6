import { InputError } from "@turnlog/base";
import type { BotStart } from "@turnlog/engine";

const EXEC = "exec:";
// Up to a comma outside quotes. A quote mark that is never closed is only a character.
const PIECE = /(?<=^|,)(?:"[^"]*"|'[^']*'|[^,])*/g;
const OPTION = /^([A-Za-z_][\w-]*)=(.*)$/s;
// A colon that is followed by an option, and so is not that of a drive or of a file's name.
const OPTIONS_START = /:(?=[A-Za-z_][\w-]*=)/;
// An option, up to the next. A base in quotes may hold options of its own.
const NEXT_OPTION =
  /[,:](?:(base)=(["'])(.*?)\2(?=$|[,:][A-Za-z_][\w-]*=)|([A-Za-z_][\w-]*)=(.*?)(?=$|[,:][A-Za-z_][\w-]*=))/gs;

/** A bot as a command line names it. */
export type BotSpec =
  | { readonly kind: "exec"; readonly command: string }
  | { readonly kind: "named"; readonly name: string; readonly options: BotStart["options"] };

/**
 * Splits the value of `--bots` at its commas. One before an option (`mcts:iterations=500,depth=4`) or within quotes
 * does not split. As a parser for commander, it adds to the specs of an earlier `--bots`.
 */
export function splitBots(text: string, earlier: readonly string[] = []): string[] {
  const specs: string[] = [];
  for (const piece of Array.from(text.matchAll(PIECE), ([piece]) => piece.trim())) {
    if (piece === "") throw new InputError(`--bots "${text}" has an empty name. Write it as: --bots mcts,random`);
    if (OPTION.test(piece) && specs.at(-1)?.includes(":")) specs[specs.length - 1] += `,${piece}`;
    else specs.push(piece);
  }
  return [...earlier, ...specs];
}

export function parseSpec(spec: string): BotSpec {
  if (spec.startsWith(EXEC)) return { kind: "exec", command: spec.slice(EXEC.length) };
  const colon = spec.search(OPTIONS_START);
  if (colon < 0) return { kind: "named", name: spec, options: {} };
  const options = Array.from(spec.slice(colon).matchAll(NEXT_OPTION), ([, base, , quoted, name, value]) =>
    base ? [base, quoted] : [name, optionValue(value)],
  );
  return { kind: "named", name: spec.slice(0, colon), options: Object.fromEntries(options) };
}

function optionValue(text: string): string | number | boolean {
  if (text === "true" || text === "false") return text === "true";
  return /^-?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text) : text;
}
