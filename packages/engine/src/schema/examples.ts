import { distinctBy, formsOf, jsonSchemaOf, SchemaSampler, typesOfForm } from "@turnlog/base";
import type { Game } from "../game.ts";
import { createRandom } from "../random.ts";

const TRIES = 400;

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
  const sampler = new SchemaSampler(root, "command", random);
  const examples = Array.from({ length: TRIES }, () => sampler.sample(random.pick(forms)));
  return distinctBy(examples);
}
