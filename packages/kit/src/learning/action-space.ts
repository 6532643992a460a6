import type { Choice, ComposedActions } from "@turnlog/engine";
import type { Catalog } from "../catalog.ts";
import { type Alternatives, addAnswers, answerWith, menuOf, NO_ARGS } from "../choices/answers.ts";
import { isEmpty } from "../choices/choice.ts";
import { openQuestion, type Position } from "../flow.ts";
import type { ActionPart, Answer } from "../parts.ts";
import { anyValue } from "./search.ts";
import { readField, spellField } from "./spelling.ts";
import { type FieldActions, type PartActions, Vocabulary } from "./vocabulary.ts";

/** How many answers are put to `refuse` for one mask, in search of one behind each action. */
const MAX_TRIED = 1_000_000;

const derivedSpaces = new WeakSet<object>();

/** A kit game's actions: a plain list if every answer takes one, and else composed. `anytime` commands are left out. */
export function deriveActionSpace(
  catalog: Catalog,
  seats: number,
): readonly Answer[] | ComposedActions<Position, Answer> {
  const vocabulary = new Vocabulary(
    catalog.sendable.filter(({ anytime }) => !anytime),
    seats,
  );
  const { names, meanings, parts } = vocabulary;
  const answers = meanings.flatMap(({ answer }) => answer ?? []);
  if (answers.length === names.length) return answers;
  const question = (part: ActionPart, state: Position, player: number): Question => {
    const actions = parts.get(part);
    if (!actions) throw new TypeError(`"${part.name}" has no actions`);
    return new Question(part, actions, catalog.known(state, player), player);
  };
  const space: ComposedActions<Position, Answer> = {
    names,
    next(state, player, taken) {
      const available = catalog.available(state);
      if (taken.length === 0) {
        const first: number[] = [];
        for (const part of available) first.push(...question(part, state, player).firstActions());
        return first;
      }
      const { part, answer } = meanings[taken[0]];
      return answer ?? (available.includes(part) ? question(part, state, player).next(taken) : []);
    },
    actionsOf: (state, player, answer) => question(catalog.action(answer.type), state, player).spell(answer),
  };
  derivedSpaces.add(space);
  return space;
}

/** Whether the kit made these actions, from the same declarations as `legal`. No author can be at fault in them. */
export function isKitActionSpace(space: object): boolean {
  return derivedSpaces.has(space);
}

/** One command or decision, as one seat may answer it now. */
class Question {
  readonly #args: object;
  #knownMenu: Alternatives | undefined;
  #triesLeft = MAX_TRIED;

  constructor(
    readonly part: ActionPart,
    readonly actions: PartActions,
    readonly state: Position,
    readonly player: number,
  ) {
    this.#args = openQuestion(state)?.args ?? NO_ARGS;
  }

  firstActions(): number[] {
    if (!this.actions.fields) return this.#listed().map((answer) => this.spell(answer)[0]);
    const next = this.next([]);
    return Array.isArray(next) ? next : [];
  }

  spell(answer: Answer): number[] {
    const { actions, part } = this;
    if (actions.fields) {
      const menu = this.#menu();
      return actions.fields.flatMap((field, index) =>
        spellField(field, choiceIn(menu, field, index), answer[field.key]),
      );
    }
    const action = actions.actionOf(answer);
    if (action !== undefined) return [action];
    throw new TypeError(`The option ${JSON.stringify(answer)} does not fit the fields of "${part.name}"`);
  }

  next(taken: readonly number[]): Answer | number[] {
    const { part, state, player } = this;
    if (part.when && !part.when(state, player, this.#args)) return [];
    const menu = this.#menu();
    return "answers" in menu ? this.#nextAmong(taken) : this.#nextIn(menu.choices, taken);
  }

  /** Whole answers are few enough to spell each. */
  #nextAmong(taken: readonly number[]): Answer | number[] {
    const next = new Set<number>();
    for (const answer of this.#listed()) {
      const spelling = this.spell(answer);
      if (!taken.every((action, index) => action === spelling[index])) continue;
      if (spelling.length === taken.length) return answer;
      next.add(spelling[taken.length]);
    }
    return [...next];
  }

  #nextIn(choices: readonly Choice[], taken: readonly number[]): Answer | number[] {
    if (choices.some(isEmpty)) return [];
    const values: unknown[] = [];
    let rest = taken;
    for (const [index, field] of (this.actions.fields ?? []).entries()) {
      const reading = readField(field, choices[index], rest);
      if (Array.isArray(reading)) {
        // Every way on leads to an option, but for digits, which may leave an amount's range.
        const isSure = !this.part.refuse && choices[index].kind !== "amount";
        const allowed = new Set<number>();
        for (const { action, some } of reading) {
          if (allowed.has(action)) continue;
          if (isSure || some((value) => this.#canFinish(choices, [...values, value]))) allowed.add(action);
        }
        return [...allowed];
      }
      values.push(reading.value);
      rest = rest.slice(reading.length);
    }
    return answerWith(this.part, values);
  }

  /** Whether `refuse` allows any answer whose first fields have these values. */
  #canFinish(choices: readonly Choice[], values: readonly unknown[]): boolean {
    const { part } = this;
    if (!part.refuse) return true;
    if (values.length < choices.length) {
      return anyValue(choices[values.length], (value) => this.#canFinish(choices, [...values, value]));
    }
    if (--this.#triesLeft >= 0) return !part.refuse(this.state, answerWith(part, values), this.player, this.#args);
    throw new RangeError(
      `"${part.name}" has too many options to tell which actions its refuse allows. Narrow its options, or give the game an actionSpace`,
    );
  }

  #listed(): Answer[] {
    return addAnswers([], this.part, this.state, this.player, this.#args);
  }

  #menu(): Alternatives {
    this.#knownMenu ??= menuOf(this.part, this.state, this.player, this.#args);
    return this.#knownMenu;
  }
}

/** Of whole answers, a field's choice is all that any of them has there. */
function choiceIn(menu: Alternatives, { key, kind }: FieldActions, index: number): Choice {
  if ("choices" in menu) return menu.choices[index];
  if (kind === "set" || kind === "order")
    return { kind, from: menu.answers.flatMap((answer) => answer[key]), min: 0, max: 0 };
  return { kind: "one", from: menu.answers.map((answer) => answer[key]) };
}
