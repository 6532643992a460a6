import { jsonSchemaOf, SchemaSampler } from "@turnlog/base";
import { copyJson, type Random, z } from "@turnlog/engine";
import type { Catalog } from "../catalog.ts";
import { addAnswers, canAnswer } from "../choices/answers.ts";
import { activeSeats, openQuestion, type Position } from "../flow.ts";
import type { ActionPart } from "../parts.ts";
import { type Fog, misguessed, withGuesses } from "../pieces/fog.ts";
import { type Dealer, dealerOf } from "./deal.ts";
import type { Mapper } from "./walk.ts";

const MAX_DEALS = 1000;
/** If so many deals allow a seat no answer, an `anytime` command is taken to have ruled out the one that it sealed. */
const DEALS_BEFORE_OUTDATED = 50;

/**
 * Makes states that fit a view: the seat sees the same pieces, those who are asked can answer, and each sealed answer is
 * one that its seat could give.
 */
export function imaginerFor(
  catalog: Catalog,
  map: Mapper | undefined,
  view: Position,
  viewer: number,
): Dealer<Position> {
  const { fogs, pools } = catalog;
  const dealerFor = (seen: Position): Dealer<Position> =>
    map ? dealerOf(map, pools, seen, viewer) : () => copyJson<Position>(seen);
  // In fog, each guess at the pieces has places of its own to fill.
  const deal: Dealer<Position> =
    fogs.length > 0 ? (random) => dealerFor(withGuesses(fogs, view, viewer, random))(random) : dealerFor(view);
  return (random) => firstThatFits(catalog, deal, view, viewer, random);
}

function firstThatFits(
  catalog: Catalog,
  deal: Dealer<Position>,
  view: Position,
  viewer: number,
  random: Random,
): Position {
  let wrong: Fog | undefined;
  for (let count = 0; count < MAX_DEALS; count++) {
    const state = deal(random);
    wrong = misguessed(catalog.fogs, view, state, viewer);
    if (wrong || !canAllAnswer(catalog, state)) continue;
    const mayBeOutdated = count >= DEALS_BEFORE_OUTDATED && catalog.sendable.some(({ anytime }) => anytime);
    if (guessSealedAnswers(catalog, state, random, mayBeOutdated)) return state;
  }
  if (wrong) {
    const trouble = `With the guess of the fog "${wrong.name}", seat ${viewer} would see other pieces than it does`;
    throw new RangeError(`${trouble}. Guess only pieces that are out of its sight.`);
  }
  const advice = catalog.fogs.length > 0 ? "Have the fog guess the pieces" : "Say in the pool's allows what";
  throw new RangeError(`No deal lets the seats answer "${openQuestion(view)?.name}". ${advice} they must hold.`);
}

function canAllAnswer(catalog: Catalog, state: Position): boolean {
  const question = openQuestion(state);
  if (!question) return true;
  const action = catalog.action(question.name);
  return activeSeats(state).every((seat) => canAnswer(action, catalog.known(state, seat), seat, question.args));
}

/** Fills them in, in place. */
function guessSealedAnswers(catalog: Catalog, state: Position, random: Random, mayBeOutdated: boolean): boolean {
  for (const { name, args, answers: given = [] } of state.flow.pending) {
    for (const sealed of given) {
      if (sealed.answer !== null) continue;
      const [action, known] = [catalog.action(name), catalog.known(state, sealed.player)];
      let answers = addAnswers([], action, known, sealed.player, args);
      if (answers.length === 0 && !mayBeOutdated) return false;
      if (answers.length === 0)
        answers = addAnswers([], { ...action, when: undefined, refuse: undefined }, known, sealed.player, args);
      const { type: _, ...answer } = answers.length > 0 ? random.pick(answers) : anyAnswer(action, random);
      Object.assign(sealed, { answer });
    }
  }
  return true;
}

/** For a seat that has no options left, such as one whose cards were taken when it conceded. */
function anyAnswer({ fields }: ActionPart, random: Random): Record<string, unknown> {
  const schema = jsonSchemaOf(z.strictObject(fields));
  return Object(new SchemaSampler(schema, "setup", random).sample(schema));
}
