import type { Random } from "@turnlog/engine";
import type { Catalog } from "../catalog.ts";
import { addAnswers, canAnswer } from "../choices/answers.ts";
import { activeSeats, openQuestion, type Position } from "../flow.ts";
import { deal } from "./deal.ts";
import type { Mapper } from "./walk.ts";

const MAX_DEALS = 1000;

/** A state that fits a view: the seats that are asked can answer, and each sealed answer is one that its seat could give. */
export function imagine(catalog: Catalog, map: Mapper, view: Position, viewer: number, random: Random): Position {
  for (let count = 0; count < MAX_DEALS; count++) {
    const state = deal(map, catalog.pools, view, viewer, random);
    if (canAllAnswer(catalog, state) && guessSealedAnswers(catalog, state, random)) return state;
  }
  const question = openQuestion(view)?.name;
  throw new RangeError(`No deal lets the seats answer "${question}". Say in the pool's allows what they must hold.`);
}

function canAllAnswer(catalog: Catalog, state: Position): boolean {
  const question = openQuestion(state);
  if (!question) return true;
  return activeSeats(state).every((seat) => canAnswer(catalog.action(question.name), state, seat, question.args));
}

/** Fills them in, in place: a deal rebuilds all that is sealed, so the view is not touched. */
function guessSealedAnswers(catalog: Catalog, state: Position, random: Random): boolean {
  for (const frame of state.flow.pending) {
    for (const sealed of frame.answers ?? []) {
      if (sealed.answer !== null) continue;
      const answers = addAnswers([], catalog.action(frame.name), state, sealed.player, frame.args);
      if (answers.length === 0) return false;
      const { type: _, ...answer } = random.pick(answers);
      Object.assign(sealed, { answer });
    }
  }
  return true;
}
