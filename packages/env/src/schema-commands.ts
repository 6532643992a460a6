import {
  canonicalJson,
  formatPath,
  formsOf,
  type JsonSchema,
  jsonSchemaOf,
  listedValues,
  type Path,
  type Subschema,
  typesOfForm,
} from "@turnlog/base";
import { DefinitionError, type Game, type Tagged } from "@turnlog/engine";
import { isTagged } from "@turnlog/engine/internal";

const MAX_COMMANDS = 65_536;
const MAX_NESTING = 8;

/** Every command that a game's schema allows, in the schema's order, but for the `anytime` types. */
export function commandsFromSchema(game: Game): Tagged[] {
  const root = jsonSchemaOf(game.schemas.command);
  const commands = new Map<string, Tagged>();
  for (const form of formsOf(root)) {
    const types = typesOfForm(root, form);
    if (types.length > 0 && types.every((type) => game.anytime?.includes(type))) continue;
    const lister = new Lister(game, root, types[0] ?? "command");
    for (const command of lister.valuesOf(form, []).filter(isTagged)) {
      // JSON Schema does not know of refinements.
      if (game.schemas.command.safeParse(command).success) commands.set(canonicalJson(command), command);
    }
    lister.assertFew(commands.size, []);
  }
  if (commands.size === 0) throw cannotList(game, "it allows none but anytime commands");
  return [...commands.values()];
}

function cannotList(game: Game, reason: string): DefinitionError {
  return new DefinitionError(
    `The commands of ${game.name} cannot be listed from its schema: ${reason}. Narrow the schema, as in ` +
      "z.int().min(0).max(8) or z.enum([…]), or add actionSpace(setup), which returns every command that a learner may send.",
  );
}

/** Lists the values of one type of command. */
class Lister {
  constructor(
    readonly game: Game,
    readonly root: JsonSchema,
    readonly type: string,
  ) {}

  valuesOf(part: Subschema, path: Path): unknown[] {
    if (path.length > MAX_NESTING) throw this.#fault(path, "is nested too deeply");
    return formsOf(this.root, part ?? true).flatMap((form) => listedValues(form) ?? this.#valuesOfForm(form, path));
  }

  assertFew(count: number, path: Path): void {
    if (count > MAX_COMMANDS) throw this.#fault(path, "makes over 65,536 commands");
  }

  #valuesOfForm(form: JsonSchema, path: Path): readonly unknown[] {
    switch (form.type) {
      case "null":
        return [null];
      case "boolean":
        return [false, true];
      case "integer":
        return this.#integers(form, path);
      case "array":
        return this.#lists(form, path);
      case "object":
        if (form.properties) return this.#objects(form.properties, form.required ?? [], path);
    }
    throw this.#fault(path, `can be any ${form.type ?? "value"}`);
  }

  #integers({ minimum, maximum, exclusiveMinimum, exclusiveMaximum }: JsonSchema, path: Path): number[] {
    const min = Math.ceil(typeof exclusiveMinimum === "number" ? Math.floor(exclusiveMinimum) + 1 : Number(minimum));
    const max = Math.floor(typeof exclusiveMaximum === "number" ? Math.ceil(exclusiveMaximum) - 1 : Number(maximum));
    if (!(min > Number.MIN_SAFE_INTEGER)) throw this.#fault(path, "has no minimum");
    if (!(max < Number.MAX_SAFE_INTEGER)) throw this.#fault(path, "has no maximum");
    this.assertFew(max - min + 1, path);
    return Array.from({ length: max - min + 1 }, (_, offset) => min + offset);
  }

  #lists({ prefixItems, items, minItems = 0, maxItems }: JsonSchema, path: Path): unknown[][] {
    if (prefixItems)
      return this.#combinations(
        prefixItems.map((item, at) => this.valuesOf(item, [...path, at])),
        path,
      );
    if (maxItems === undefined) throw this.#fault(path, "has no greatest length");
    const values = this.valuesOf([items].flat()[0], [...path, 0]);
    let lists: unknown[][] = [];
    for (let length = minItems; length <= maxItems; length++) {
      lists = lists.concat(this.#combinations(Array(length).fill(values), path));
      this.assertFew(lists.length, path);
    }
    return lists;
  }

  #objects(properties: Record<string, Subschema>, required: readonly string[], path: Path): object[] {
    const keys = Object.keys(properties);
    const choices = keys.map((key) => {
      const property = properties[key];
      // To leave out a field that has a default would be a second action with the same meaning.
      const isNeeded = required.includes(key) || (typeof property === "object" && property.default !== undefined);
      return [...(isNeeded ? [] : [undefined]), ...this.valuesOf(property, [...path, key])];
    });
    return this.#combinations(choices, path).map((values) =>
      Object.fromEntries(keys.map((key, at) => [key, values[at]]).filter(([, value]) => value !== undefined)),
    );
  }

  #combinations(choices: readonly (readonly unknown[])[], path: Path): unknown[][] {
    this.assertFew(
      choices.reduce((count, { length }) => count * length, 1),
      path,
    );
    return choices.reduce<unknown[][]>(
      (lists, values) => lists.flatMap((list) => values.map((value) => [...list, value])),
      [[]],
    );
  }

  #fault(path: Path, problem: string): DefinitionError {
    const subject = path.length > 0 ? `"${formatPath(path)}" of "${this.type}"` : `"${this.type}"`;
    return cannotList(this.game, `${subject} ${problem}`);
  }
}
