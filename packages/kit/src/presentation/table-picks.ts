import { isContainer, type Path, unlessItThrows } from "@turnlog/base";
import { createRandom, type Game, type Piece, z } from "@turnlog/engine";
import type { Catalog } from "../catalog.ts";
import { legal } from "../commands.ts";
import { activeSeats, type Position } from "../flow.ts";
import type { ActionPart, Answer } from "../parts.ts";
import type { Secret } from "../secrets/marks.ts";
import type { Zone } from "./table-contents.ts";

/** A field of a command or a decision that takes cards from a zone. */
export interface Pick {
  readonly zone: Zone;
  readonly action: ActionPart;
  readonly field: string;
}

/** Whether a field's value means an item of a secret. A number might as well be an amount, unless its schema says. */
export function canName(field: z.ZodType, item: unknown, { schema }: Secret<unknown>): boolean {
  const { def } = (field instanceof z.ZodArray ? field.element : field)._zod;
  return def === schema._zod.def || (typeof item === "string" && schema.safeParse(item).success);
}

/**
 * Where a seat's options lie. One card may be in a hand, in a market and on the table at once, so a field's zone is the
 * one that holds all its options, and without which it has none. Of several, it is the last.
 */
export function picksOf(game: Game, catalog: Catalog, zones: readonly Zone[], view: Position, seat: number): Pick[] {
  if (zones.length === 0 || view.flow.outcome || !activeSeats(view).includes(seat)) return [];
  // Rules may throw on a position that they never meet: one halfway through a step, or with a zone taken away.
  const imagined = unlessItThrows(() => game.imagine?.(view, seat, createRandom("table")) ?? view);
  const legalIn = (state: unknown): Answer[] => unlessItThrows(() => legal(catalog, Object(state), seat)) ?? [];
  const commands = legalIn(imagined);
  return catalog.available(view).flatMap((action) =>
    action.keys.flatMap((field): Pick[] => {
      const optionsIn = (list: readonly Answer[]): unknown[] =>
        list.flatMap((command) => (command.type === action.name ? (command[field] ?? []) : []));
      const options = [...new Set(optionsIn(commands))];
      const holdsAll = ({ of, cards }: Zone): boolean =>
        options.every(
          (option) => cards.some(({ item }) => item === option) && canName(action.fields[field], option, of),
        );
      const isNeeded = ({ path }: Zone): boolean => optionsIn(legalIn(emptied(imagined, path))).length === 0;
      const zone = options.length > 0 ? zones.findLast((one) => holdsAll(one) && isNeeded(one)) : undefined;
      return zone ? [{ zone, action, field }] : [];
    }),
  );
}

/** What a tap on a card picks, given the picks from its zone. */
export function tapOn(item: unknown, picks: readonly Pick[]): Piece {
  if (picks.length === 0) return {};
  const [{ field }] = picks;
  // A bare value is what a form needs, but it would also match the same number in a command's other fields.
  const isBare = picks.some((pick) => pick.action.isUnlisted || pick.field !== field);
  return { choice: isBare ? item : { [field]: item }, choiceFor: [...new Set(picks.map(({ action }) => action.name))] };
}

/** A copy of a state with nothing at a path. */
function emptied(value: unknown, [key, ...rest]: Path): unknown {
  if (!isContainer(value)) return undefined;
  if (key === undefined) return Array.isArray(value) ? [] : {};
  return Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: emptied(value[key], rest) });
}
