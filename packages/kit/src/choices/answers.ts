import { type Choice, createRandom, type Refusal, sameJson } from "@turnlog/engine";
import type { Position } from "../flow.ts";
import { distinct } from "../multiset.ts";
import type { ActionPart, Answer } from "../parts.ts";
import { choiceOf, countValues, EXPECTED, isEmpty, nthValue, sampleValue, someValue, whyNotAmong } from "./choice.ts";
import { sorted } from "./fields.ts";

// Listing and refusing read the same declarations in the same order, so they cannot disagree.

/** How many answers stand for a choice that is too large to list. */
const EXAMPLES = 64;
const DRAWS_AN_EXAMPLE = 20;
/** How many values of a large choice are put to `refuse`, smallest first, in search of those that it allows. */
const MAX_TRIED = 100_000;

export const NO_ARGS: object = Object.freeze({});

/** What a seat may choose from: a choice for each field, or whole answers. */
export type Alternatives = { readonly choices: readonly Choice[] } | { readonly answers: readonly Answer[] };

/** A list whose answers may be made only when they are asked for. */
export interface LazyAnswers {
  readonly length: number;
  at(index: number): Answer | undefined;
}

export function menuOf(action: ActionPart, state: Position, player: number, args: object): Alternatives {
  return menuFrom(action, action.options?.(state, player, args));
}

function menuFrom(action: ActionPart, options: object | undefined, sorts = true): Alternatives {
  const { name, keys, kinds } = action;
  if (keys.length > 0 && Array.isArray(options)) return { answers: options.map((fields) => answerOf(action, fields)) };
  const choices = keys.map((key, index) => {
    const choice = choiceOf(kinds[index], options && Reflect.get(options, key), sorts);
    if (choice) return choice;
    throw new TypeError(`The options of "${name}" must give ${EXPECTED[kinds[index]]} for the field "${key}".`);
  });
  return { choices };
}

/** An answer in the form that its schema would give it. */
function answerOf({ name, keys, kinds }: ActionPart, fields: object): Answer {
  const answer: Record<string, unknown> & Answer = { type: name };
  for (let index = 0; index < keys.length; index++) {
    const value = Reflect.get(fields, keys[index]);
    if (value !== undefined) answer[keys[index]] = kinds[index] === "set" ? sorted(value) : value;
  }
  return answer;
}

/** Why a seat may not give an answer that fits its schema. */
export function whyRefused(
  action: ActionPart,
  state: Position,
  player: number,
  args: object,
  answer: Answer,
): Refusal | undefined {
  if (action.when && !action.when(state, player, args)) {
    return { code: "not-now", message: `You cannot ${action.name} now.` };
  }
  return whyNotOn(menuOf(action, state, player, args), action, answer) ?? action.refuse?.(state, answer, player, args);
}

function whyNotOn(menu: Alternatives, { keys }: ActionPart, answer: Answer): Refusal | undefined {
  if ("answers" in menu) {
    if (menu.answers.some((listed) => sameJson(listed, answer))) return undefined;
    return { code: "not-an-option", message: `${firstMisfit(menu.answers, keys, answer)} is not among your options.` };
  }
  for (const [index, choice] of menu.choices.entries()) {
    const refusal = whyNotAmong(choice, keys[index], answer[keys[index]]);
    if (refusal) return refusal;
  }
}

/** The first field of an answer that fits none of those listed, given the fields before it. */
function firstMisfit(listed: readonly Answer[], keys: readonly string[], answer: Answer): string {
  let fitting = listed;
  for (const key of keys) {
    fitting = fitting.filter((other) => sameJson(other[key], answer[key]));
    if (fitting.length === 0) return `${key}: ${JSON.stringify(answer[key])}`;
  }
  return "That";
}

export function canAnswer(action: ActionPart, state: Position, player: number, args: object): boolean {
  return addAnswers([], action, state, player, args, true).length > 0;
}

/** Adds to a list the answers that a seat may give: all of them, examples if they are too many, or only the first. */
export function addAnswers(
  list: Answer[],
  action: ActionPart,
  state: Position,
  player: number,
  args: object,
  firstOnly = false,
): Answer[] {
  if (action.when && !action.when(state, player, args)) return list;
  const { name, keys, refuse } = action;
  if (keys.length === 0) {
    const answer = { type: name };
    if (!refuse?.(state, answer, player, args)) list.push(answer);
    return list;
  }
  const options = action.options?.(state, player, args);
  const values = keys.length === 1 && !action.isUnlisted && options && Reflect.get(options, keys[0]);
  if (!Array.isArray(values)) {
    // Any order will do to tell that there is an answer, unless `refuse` must see it.
    const menu = menuFrom(action, options, !firstOnly || refuse !== undefined);
    return addFromMenu(list, menu, action, state, player, args, firstOnly);
  }
  // Picking one thing is most of what a playout does, so it is spared the general search.
  const answerFor = (value: unknown): Answer => {
    const answer: Record<string, unknown> & Answer = { type: name };
    answer[keys[0]] = value;
    return answer;
  };
  const allowed: unknown[] = [];
  for (const value of values) {
    if (refuse?.(state, answerFor(value), player, args)) continue;
    allowed.push(value);
    if (firstOnly) break;
  }
  for (const value of distinct(allowed)) list.push(answerFor(value));
  return list;
}

/** What `addAnswers` would list. Where `refuse` has no say, the answers are counted, and made one at a time. */
export function lazyAnswers(action: ActionPart, state: Position, player: number, args: object): LazyAnswers {
  if (action.refuse || action.keys.length === 0) return addAnswers([], action, state, player, args);
  if (action.when && !action.when(state, player, args)) return [];
  const menu = menuOf(action, state, player, args);
  const choices = "choices" in menu ? menu.choices : undefined;
  const counts = choices?.map(countValues) ?? [];
  const length = counts.includes(0) ? 0 : counts.reduce((product, count) => product * count, 1);
  if (!choices || !(length <= (action.isUnlisted ? action.limit : Number.MAX_SAFE_INTEGER)))
    return addFromMenu([], menu, action, state, player, args, false);
  const at = (index: number): Answer => {
    let stride = length;
    const values = choices.map((choice, field) => {
      stride /= counts[field];
      return nthValue(choice, Math.floor(index / stride) % counts[field]);
    });
    return answerWith(action, values);
  };
  return { length, at };
}

function addFromMenu(
  list: Answer[],
  menu: Alternatives,
  action: ActionPart,
  state: Position,
  player: number,
  args: object,
  firstOnly: boolean,
): Answer[] {
  const isAllowed = (answer: Answer): boolean => !action.refuse?.(state, answer, player, args);
  if ("answers" in menu) return append(list, firstAllowed(action, menu.answers, isAllowed, firstOnly ? 1 : Infinity));
  const { choices } = menu;
  if (choices.some(isEmpty)) return list;
  const limit = firstOnly ? 0 : action.isUnlisted ? action.limit : Infinity;
  const { found, isAll } = search(action, choices, isAllowed, limit);
  if (isAll || (firstOnly && found.length > 0)) return append(list, found);

  const suggested = (action.examples?.(state, player, args) ?? [])
    .map((fields) => answerOf(action, fields))
    .filter((answer) => !whyNotOn(menu, action, answer));
  const count = firstOnly ? 1 : Math.max(Math.min(action.limit, EXAMPLES), suggested.length);
  const examples = firstAllowed(action, candidates(action, choices, suggested, found), isAllowed, count);
  if (examples.length > 0 || action.examples) return append(list, examples);
  throw new RangeError(
    `"${action.name}" has too many options to tell whether its refuse allows any. Narrow its options, or give it examples.`,
  );
}

/** Goes through the answers in order, until more than `limit` are allowed or too many have been tried. */
function search(
  action: ActionPart,
  choices: readonly Choice[],
  isAllowed: (answer: Answer) => boolean,
  limit: number,
): { found: Answer[]; isAll: boolean } {
  const found: Answer[] = [];
  const values: unknown[] = [];
  let triesLeft = action.isUnlisted ? Math.max(MAX_TRIED, action.limit) : Infinity;
  const fill = (index: number): boolean => {
    if (index < choices.length) {
      return someValue(choices[index], (value) => {
        values[index] = Array.isArray(value) ? value.slice() : value;
        return fill(index + 1);
      });
    }
    const answer = answerWith(action, values);
    if (isAllowed(answer)) found.push(answer);
    return found.length > limit || --triesLeft < 0;
  };
  return { found, isAll: !fill(0) };
}

export function answerWith({ name, keys }: ActionPart, values: readonly unknown[]): Answer {
  const answer: Record<string, unknown> & Answer = { type: name };
  for (let index = 0; index < keys.length; index++) answer[keys[index]] = values[index];
  return answer;
}

/** The author's examples, then random ones, then those that the search met, in case `refuse` allows few. */
function* candidates(
  action: ActionPart,
  choices: readonly Choice[],
  suggested: readonly Answer[],
  found: readonly Answer[],
): Iterable<Answer> {
  yield* suggested;
  // The dice depend on the options alone, so that `legal` is pure, and the same in every imagined state.
  const ordered = choices.map((choice) => (choice.kind === "one" ? { ...choice, from: sorted(choice.from) } : choice));
  const random = createRandom(JSON.stringify(ordered));
  for (let number = 0; number < DRAWS_AN_EXAMPLE * EXAMPLES; number++) {
    const values = ordered.map((choice) => sampleValue(choice, number, random));
    yield answerWith(action, values);
  }
  yield* random.shuffle(found);
}

/** The first `count` different answers that are allowed. */
function firstAllowed(
  { keys }: ActionPart,
  answers: Iterable<Answer>,
  isAllowed: (answer: Answer) => boolean,
  count: number,
): Answer[] {
  const allowed: Answer[] = [];
  const known: Trie = new Map();
  for (const answer of answers) {
    if (isAllowed(answer) && addIfNew(known, keys, answer) && allowed.push(answer) >= count) break;
  }
  return allowed;
}

/** Answers by the value of their first field, then of their second, and so on. A text for each would cost far more. */
type Trie = Map<unknown, Trie | undefined>;

function addIfNew(root: Trie, keys: readonly string[], answer: Answer): boolean {
  let trie = root;
  for (let index = 0; ; index++) {
    const field = answer[keys[index]];
    const value = typeof field === "object" && field !== null ? JSON.stringify(field) : field;
    if (index === keys.length - 1) return trie.size < trie.set(value, undefined).size;
    const next: Trie = trie.get(value) ?? new Map();
    trie.set(value, next);
    trie = next;
  }
}

function append(list: Answer[], answers: readonly Answer[]): Answer[] {
  for (const answer of answers) list.push(answer);
  return list;
}
