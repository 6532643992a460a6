import { type Change, changesBetween, quote } from "@turnlog/base";
import type { Game, Tagged } from "@turnlog/engine";
import { showsSecret } from "@turnlog/kit/internal";

/** A difference between the events that a viewer is shown in two worlds. */
export interface Clue extends Change {
  /** The type of the event, and the field that differs. That is `type` if only one world has the event. */
  readonly type: string;
  readonly field: string;
}

/** How two events differ, less what `reveals` lists. An event that only one world has tells that it happened. */
export function cluesBetween(game: Game, here: Tagged | undefined, there: Tagged | undefined): Clue[] {
  const { reveals = [] } = game;
  const types = [here, there].flatMap((event) => event?.type ?? []);
  const isListed = (field: string): boolean =>
    types.some((type) => reveals.includes(type) || reveals.includes(`${type}.${field}`));
  const changes = changesBetween(here, there);
  // Where the two show different cards on purpose, their other fields may follow from those.
  if (here?.type === there?.type && changes.some(({ keys }) => showsSecret(game, types[0], String(keys[0])))) return [];
  return changes.flatMap((change) => {
    const field = here?.type === there?.type ? String(change.keys[0]) : "type";
    return isListed(field) ? [] : [{ ...change, type: types[0], field }];
  });
}

/** The end of a sentence of advice. */
export function orReveal(clues: readonly Clue[]): string {
  const names = new Set(clues.map(({ type, field }) => quote(`${type}.${field}`)));
  return `or, if it is meant to know, list ${[...names].join(" and ")} in reveals.`;
}
