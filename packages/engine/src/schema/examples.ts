import {
  canonicalJson,
  formsOf,
  type JsonSchema,
  jsonSchemaOf,
  listedValues,
  type Subschema,
  typesOfForm,
} from "@turnlog/base";
import type { Game } from "../game.ts";
import { createRandom, type Random } from "../random.ts";

const TRIES = 400;
const MAX_NESTING = 6;
/** Most ids, coordinates and counts lie this near to zero or to their least value. */
const NEAR = 12;
const FAR = 1000;
const EXTRA_ITEMS = 3;

const examplesByGame = new WeakMap<Game, readonly unknown[]>();

/** Guesses at commands of a game's `unlisted` types, made from its schema. They are the same every time. */
export function unlistedExamples(game: Game): readonly unknown[] {
  const examples = examplesByGame.get(game) ?? makeExamples(game);
  examplesByGame.set(game, examples);
  return examples;
}

function makeExamples({ schemas, unlisted = [] }: Game): unknown[] {
  const root = jsonSchemaOf(schemas.command);
  const forms = formsOf(root).filter((form) => typesOfForm(root, form).some((type) => unlisted.includes(type)));
  if (forms.length === 0) return [];
  const random = createRandom("examples");
  const examples = Array.from({ length: TRIES }, () => exampleOf(root, random.pick(forms), random, 0));
  return [...new Map(examples.map((example) => [canonicalJson(example), example])).values()];
}

function exampleOf(root: JsonSchema, part: Subschema, random: Random, depth: number): unknown {
  const forms = depth > MAX_NESTING ? [] : formsOf(root, part ?? true);
  if (forms.length === 0) return null;
  const form = random.pick(forms);
  const inner = (child: Subschema): unknown => exampleOf(root, child, random, depth + 1);
  const listed = listedValues(form);
  if (listed?.length) return random.pick(listed);
  switch (form.type) {
    case "object":
      return Object.fromEntries((form.required ?? []).map((name) => [name, inner(form.properties?.[name])]));
    case "array": {
      const { prefixItems, items, minItems = 0, maxItems = minItems + EXTRA_ITEMS } = form;
      const length = random.int(minItems, Math.min(maxItems, minItems + EXTRA_ITEMS));
      return prefixItems?.map(inner) ?? Array.from({ length }, () => inner([items].flat()[0]));
    }
    case "integer":
    case "number": {
      const least = Math.min(Math.max(0, Math.ceil(form.minimum ?? 0)), form.maximum ?? Number.POSITIVE_INFINITY);
      return Math.min(least + random.int(0, random.pick([NEAR, NEAR, FAR])), form.maximum ?? Number.POSITIVE_INFINITY);
    }
    case "string":
      return "a".repeat(form.minLength ?? 1);
    case "boolean":
      return random.float() < 0.5;
    default:
      return null;
  }
}
