import { InputError, type Tagged, z } from "turnlog";
import { closest, describeProblem, isContainer, isTagged, validate } from "#engine";
import { warn } from "../output.ts";
import { type Located, nameOf, readLooseJson } from "./loose-json.ts";

const MAX_COMMAND_LIST_BYTES = 64 * 2 ** 20;
const Addressed = z.strictObject({ player: z.int().min(0).optional(), command: z.unknown() });

/** A command from a file. Without `player` it is for the first active seat. */
export interface ListedCommand {
  readonly line: number;
  readonly player?: number;
  readonly command: Tagged;
}

/** The commands of `--commands`: one after another, or in one list. */
export function readCommandList(file: string): ListedCommand[] {
  const values = readLooseJson(file, MAX_COMMAND_LIST_BYTES);
  const isOneList = values.length === 1 && Array.isArray(values[0].value);
  const entries = isOneList ? [...(values[0].parts?.values() ?? [])] : values;
  if (entries.length === 0) warn(`${nameOf(file)} holds no commands.`);
  return entries.map((entry) => toCommand(entry, nameOf(file)));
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
