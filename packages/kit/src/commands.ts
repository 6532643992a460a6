import { nameInWords } from "@turnlog/base";
import { type Offer, type Refusal, z } from "@turnlog/engine";
import type { Catalog } from "./catalog.ts";
import {
  addAnswers,
  canAnswer,
  type LazyAnswers,
  lazyAnswers,
  menuOf,
  NO_ARGS,
  whyRefused,
} from "./choices/answers.ts";
import { openQuestion, type Position } from "./flow.ts";
import type { Answer } from "./parts.ts";
import { isSeatSchema } from "./secrets/marks.ts";

// What an active seat may send, in the three forms that a `Game` tells it.

export function legal(catalog: Catalog, state: Position, player: number): Answer[] {
  const args = openQuestion(state)?.args ?? NO_ARGS;
  const list: Answer[] = [];
  const known = catalog.known(state, player);
  for (const action of catalog.available(state)) addAnswers(list, action, known, player, args);
  return list;
}

/** The same list. Answers that can be counted are made only when they are asked for. */
export function lazyCommands(catalog: Catalog, state: Position, player: number): LazyAnswers {
  const args = openQuestion(state)?.args ?? NO_ARGS;
  const known = catalog.known(state, player);
  const lists = catalog.available(state).map((action) => lazyAnswers(action, known, player, args));
  if (lists.length === 1) return lists[0];
  const at = (index: number): Answer | undefined => {
    let rest = index;
    for (const list of lists) {
      if (rest < list.length) return list.at(rest);
      rest -= list.length;
    }
  };
  return { length: lists.reduce((sum, { length }) => sum + length, 0), at };
}

export function refuse(catalog: Catalog, full: Position, command: Answer, player: number): Refusal | undefined {
  const state = catalog.known(full, player);
  const action = catalog.action(command.type);
  const question = openQuestion(state);
  if (action.kind === "decision") {
    if (question?.name === action.name) return whyRefused(action, state, player, question.args, command);
    return { code: "not-asked", message: "Nobody asked you that." };
  }
  if (question && !action.anytime) {
    const { prompt, name } = catalog.action(question.name);
    return {
      code: "answer-first",
      message: `Answer the open question first: ${typeof prompt === "string" ? prompt : nameInWords(name)}`,
    };
  }
  if (action.phases && !action.phases.includes(state.flow.phase)) {
    return { code: "wrong-phase", message: `That belongs to the ${action.phases.join(" or ")} phase.` };
  }
  return whyRefused(action, state, player, NO_ARGS, command);
}

/** `full` is the seat's `view` with its secrets filled in. A prompt gets only the view. */
export function offersIn(catalog: Catalog, full: Position, view: Position, player: number): Offer<Answer>[] {
  const state = catalog.known(full, player);
  const args = openQuestion(state)?.args ?? NO_ARGS;
  const possible = catalog.available(state).filter((action) => canAnswer(action, state, player, args));
  return possible.map((action) => {
    const { name: type, prompt: worded, keys } = action;
    const prompt = typeof worded === "function" ? worded(view, player, openQuestion(view)?.args ?? NO_ARGS) : worded;
    const menu = menuOf(action, state, player, args);
    if ("answers" in menu)
      return { type, prompt, fields: undefined, answers: addAnswers([], action, state, player, args) };
    const fields = Object.fromEntries(menu.choices.map((choice, index) => [keys[index], choice]));
    const seatFields = keys.filter((key) => holdsSeats(action.fields[key]));
    return seatFields.length > 0 ? { type, prompt, fields, seatFields } : { type, prompt, fields };
  });
}

export function holdsSeats(field: z.ZodType): boolean {
  return isSeatSchema(field instanceof z.ZodArray ? field.element : field);
}
