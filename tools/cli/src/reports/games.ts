import type { Game, z } from "turnlog";
import { hasSecrets, jsonSchemasOf } from "#engine";
import { botNamesOf } from "#host";
import { commandLine, table, tone } from "../output.ts";

type Schema = z.core.JSONSchema.JSONSchema;

export function gameAsJson(game: Game): object {
  const { name, summary, rulesVersion } = game;
  return { name, summary, rulesVersion, bots: Object.keys(game.bots ?? {}), schemas: jsonSchemasOf(game) };
}

export function listOfGames(games: readonly Game[]): string[] {
  const rows = games.map(({ name, summary = "" }) => [tone.heading(name), tone.plain(summary)]);
  return [...table(rows), "", `For a game's setup and commands: ${tone.command(commandLine("games", games[0].name))}`];
}

export function describeGame(game: Game): string[] {
  const { setup, command, event } = jsonSchemasOf(game);
  const section = (title: string, rows: string[][]): string[] =>
    rows.length === 0 ? [] : ["", tone.heading(title), ...table(rows.map((row) => ["", ...row.map(tone.plain)]))];
  return [
    `${tone.heading(game.name)} ${tone.quiet(`rules version ${game.rulesVersion}${hasSecrets(game) ? ", hidden information" : ""}`)}`,
    ...(game.summary ? [tone.plain(game.summary)] : []),
    ...section(
      "Setup",
      fieldsOf(setup).map(([name, field]) => [name, `${sketch(field)}${defaultOf(field)}`]),
    ),
    ...section(
      "Commands",
      variantsOf(command).map((variant) => [typeOf(variant), sketchFields(variant)]),
    ),
    ...section(
      "Events",
      variantsOf(event).map((variant) => [
        typeOf(variant),
        ownFields(variant)
          .map(([name]) => name)
          .join(", "),
      ]),
    ),
    ...section("Bots", [[botNamesOf(game).join(", ")]]),
  ];
}

function variantsOf(schema: Schema): Schema[] {
  return (schema.oneOf ?? schema.anyOf)?.flatMap(variantsOf) ?? [schema];
}

function fieldsOf(schema: Schema): [string, Schema][] {
  return Object.entries(schema.properties ?? {}).map(([name, field]) => [name, typeof field === "object" ? field : {}]);
}

function ownFields(variant: Schema): [string, Schema][] {
  return fieldsOf(variant).filter(([name]) => name !== "type");
}

function typeOf(variant: Schema): string {
  return sketch(fieldsOf(variant).find(([name]) => name === "type")?.[1] ?? {}).replaceAll('"', "");
}

function sketchFields(variant: Schema): string {
  const sketches = ownFields(variant).map(
    ([name, field]) => `${name}${variant.required?.includes(name) ? "" : "?"}: ${sketch(field)}`,
  );
  return sketches.join(", ");
}

function defaultOf(field: Schema): string {
  return field.default === undefined ? "" : ` (default ${JSON.stringify(field.default)})`;
}

/** A field's type in a few words. `--json` has the whole of it. */
function sketch(field: Schema): string {
  const variants = variantsOf(field);
  if (variants.length > 1) return variants.map(sketch).join(" | ");
  const values = field.enum ?? (field.const === undefined ? undefined : [field.const]);
  if (values) return values.map((value) => JSON.stringify(value)).join(" | ");
  if (field.type === "object")
    return `{ ${fieldsOf(field)
      .map(([name]) => name)
      .join(", ")} }`;
  if (field.type === "array") {
    if (typeof field.items !== "object" || Array.isArray(field.items)) return "list";
    const { minItems, maxItems } = field;
    return `list of ${minItems !== undefined && minItems === maxItems ? `${minItems} × ` : ""}${sketch(field.items)}`;
  }
  const [min, max] = [field.minimum, field.maximum].map((bound) =>
    bound !== undefined && Math.abs(bound) < Number.MAX_SAFE_INTEGER ? bound : "",
  );
  return min === "" && max === "" ? String(field.type ?? "anything") : `${min}…${max}`;
}
