import { closest, describeProblem, InputError, isContainer, validate } from "@turnlog/base";
import { type Tagged, z } from "@turnlog/engine";
import { isTagged } from "@turnlog/engine/internal";
import { warn } from "../output.ts";
import { forEachLooseEntry, type Located, nameOf, parseLooseJson } from "./loose-json.ts";

const MAX_COMMAND_LIST_BYTES = 64 * 2 ** 20;
const BATCH_SIZE = 256;
const Addressed = z.strictObject({ player: z.int().min(0).optional(), command: z.unknown() });

/** A command from a file. Without `player` it is for the first active seat. */
interface ListedCommand {
  readonly line: number;
  readonly player?: number;
  readonly command: Tagged;
}

/** Commands that have all been read and checked. */
export interface CommandList extends Iterable<ListedCommand> {
  readonly length: number;
}

/** The commands of `--commands`: one after another, or in one list. */
export function readCommandList(file: string): CommandList {
  // A file may hold millions. In batches of JSON text they take a fraction of the memory that objects do.
  const batches: string[] = [];
  const rest: ListedCommand[] = [];
  forEachLooseEntry(file, MAX_COMMAND_LIST_BYTES, (entry) => {
    if (rest.push(toCommand(entry, nameOf(file))) === BATCH_SIZE) batches.push(JSON.stringify(rest.splice(0)));
  });
  const length = batches.length * BATCH_SIZE + rest.length;
  if (length === 0) warn(`${nameOf(file)} holds no commands.`);
  return {
    length,
    *[Symbol.iterator]() {
      for (const batch of batches) yield* JSON.parse(batch);
      yield* rest;
    },
  };
}

/** A command that is given on the command line, as the value of the flag `name`. */
export function readCommand(text: string, name: string): ListedCommand {
  const entries = parseLooseJson(text, name);
  if (entries.length === 1) return toCommand(entries[0], name);
  throw new InputError(`${name} takes one command, such as {"type":"endTurn"}.`);
}

function toCommand({ value, line }: Located, name: string): ListedCommand {
  const fail = (reason: string): never => {
    throw new InputError(`${name}, line ${line}: ${reason}`);
  };
  if (isTagged(value)) return { line, command: value };
  if (!isContainer(value) || !Object.keys(value).some((key) => closest(key, ["command"])))
    return fail(whyUntagged(value));
  const addressed = validate(Addressed, value);
  if (!addressed.ok) return fail(describeProblem(addressed.problem));
  const { player, command } = addressed.value;
  return isTagged(command) ? { line, player, command } : fail(whyUntagged(command));
}

function whyUntagged(value: unknown): string {
  const misspelt = isContainer(value) && !("type" in value) && Object.keys(value).find((key) => closest(key, ["type"]));
  if (misspelt) return `${misspelt}: no such field. Did you mean "type"?`;
  return 'a command is an object with a type, such as {"type":"endTurn"}, or {"player":0,"command":{…}}.';
}
