import { formsOf, type JsonSchema, jsonSchemaOf, listedValues, typesOfForm } from "@turnlog/base";
import { botNamesOf } from "@turnlog/bots/internal";
import { type Game, hasSecrets } from "@turnlog/engine";
import { jsonSchemasOf } from "@turnlog/engine/internal";
import { commandLine } from "../command-line.ts";
import { tone } from "../output.ts";
import { table } from "./table.ts";

/** A list may hold lists of its own kind. */
const MAX_SKETCH_DEPTH = 3;

export function gameAsJson(game: Game): object {
  const { name, summary, rulesVersion } = game;
  return { name, summary, rulesVersion, bots: Object.keys(game.bots ?? {}), schemas: jsonSchemasOf(game) };
}

export function listOfGames(games: readonly Game[]): string[] {
  const rows = games.map(({ name, summary = "" }) => [tone.heading(name), tone.plain(summary)]);
  return [...table(rows), "", `For a game's setup and commands: ${tone.command(commandLine("games", games[0].name))}`];
}

export function describeGame(game: Game): string[] {
  const { schemas } = game;
  const [setup, command, event] = [schemas.setup, schemas.command, schemas.event].map(jsonSchemaOf);
  const section = (title: string, rows: string[][]): string[] =>
    rows.length === 0 ? [] : ["", tone.heading(title), ...table(rows.map((row) => ["", ...row.map(tone.plain)]))];
  return [
    `${tone.heading(game.name)} ${tone.quiet(`rules version ${game.rulesVersion}${hasSecrets(game) ? ", hidden information" : ""}`)}`,
    ...(game.summary ? [tone.plain(game.summary)] : []),
    ...section(
      "Setup",
      formsOf(setup)
        .flatMap(fieldsOf)
        .map(([name, field]) => [name, `${sketch(setup, field)}${defaultOf(field)}`]),
    ),
    ...section(
      "Commands",
      formsOf(command).map((variant) => [typeOf(command, variant), sketchFields(command, variant)]),
    ),
    ...section(
      "Events",
      formsOf(event).map((variant) => [
        typeOf(event, variant),
        ownFields(variant)
          .map(([name]) => name)
          .join(", "),
      ]),
    ),
    ...section("Bots", [[botNamesOf(game).join(", ")]]),
  ];
}

function fieldsOf(schema: JsonSchema): [string, JsonSchema][] {
  return Object.entries(schema.properties ?? {}).map(([name, field]) => [name, typeof field === "object" ? field : {}]);
}

function ownFields(variant: JsonSchema): [string, JsonSchema][] {
  return fieldsOf(variant).filter(([name]) => name !== "type");
}

function typeOf(root: JsonSchema, variant: JsonSchema): string {
  return typesOfForm(root, variant).join(" | ") || "(any type)";
}

function sketchFields(root: JsonSchema, variant: JsonSchema): string {
  const sketches = ownFields(variant).map(
    ([name, field]) => `${name}${variant.required?.includes(name) ? "" : "?"}: ${sketch(root, field)}`,
  );
  return sketches.join(", ");
}

function defaultOf(field: JsonSchema): string {
  return field.default === undefined ? "" : ` (default ${JSON.stringify(field.default)})`;
}

/** A field's type in a few words. `--json` has the whole of it. */
function sketch(root: JsonSchema, field: JsonSchema, depth = 0): string {
  if (depth > MAX_SKETCH_DEPTH) return "…";
  return formsOf(root, field)
    .map((form) => sketchForm(root, form, depth))
    .join(" | ");
}

function sketchForm(root: JsonSchema, field: JsonSchema, depth: number): string {
  const values = listedValues(field);
  if (values) return values.map((value) => JSON.stringify(value)).join(" | ");
  if (field.type === "object")
    return `{ ${fieldsOf(field)
      .map(([name]) => name)
      .join(", ")} }`;
  if (field.type === "array") {
    if (typeof field.items !== "object" || Array.isArray(field.items)) return "list";
    const { minItems, maxItems } = field;
    return `list of ${minItems !== undefined && minItems === maxItems ? `${minItems} × ` : ""}${sketch(root, field.items, depth + 1)}`;
  }
  const [min, max] = [field.minimum, field.maximum].map((bound) =>
    bound !== undefined && Math.abs(bound) < Number.MAX_SAFE_INTEGER ? bound : "",
  );
  return min === "" && max === "" ? String(field.type ?? "anything") : `${min}…${max}`;
}
