import {
  canonicalJson,
  counted,
  enumerate,
  formatPath,
  formsOf,
  jsonSchemaOf,
  NotEnumerableError,
  typesOfForm,
} from "@turnlog/base";
import { DefinitionError, type Game, type Tagged } from "@turnlog/engine";
import { isTagged } from "@turnlog/engine/internal";

const MAX_COMMANDS = 65_536;

/** Every command that a game's schema allows, in the schema's order, but for the `anytime` types. */
export function commandsFromSchema(game: Game): Tagged[] {
  const root = jsonSchemaOf(game.schemas.command);
  const commands = new Map<string, Tagged>();
  for (const form of formsOf(root)) {
    const types = typesOfForm(root, form);
    if (types.length > 0 && types.every((type) => game.anytime?.includes(type))) continue;
    const type = types[0] ?? "command";
    for (const command of listed(game, type, () => enumerate(root, form, MAX_COMMANDS)).filter(isTagged)) {
      // JSON Schema does not know of refinements.
      if (game.schemas.command.safeParse(command).success) commands.set(canonicalJson(command), command);
    }
    if (commands.size > MAX_COMMANDS)
      throw cannotList(game, `"${type}" makes over ${counted(MAX_COMMANDS, "command")}`);
  }
  if (commands.size === 0) throw cannotList(game, "it allows none but anytime commands");
  return [...commands.values()];
}

function listed(game: Game, type: string, list: () => unknown[]): unknown[] {
  try {
    return list();
  } catch (error) {
    if (!(error instanceof NotEnumerableError)) throw error;
    const subject = error.path.length > 0 ? `"${formatPath(error.path)}" of "${type}"` : `"${type}"`;
    throw cannotList(game, `${subject} ${error.message}`);
  }
}

function cannotList(game: Game, reason: string): DefinitionError {
  return new DefinitionError(
    `The commands of ${game.name} cannot be listed from its schema: ${reason}. Narrow the schema, as in ` +
      "z.int().min(0).max(8) or z.enum([…]), or add actionSpace(setup), which returns every command that a learner may send.",
  );
}
