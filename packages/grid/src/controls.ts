import {
  type Action,
  type Controls,
  type ControlsInput,
  DefinitionError,
  type Mark,
  type Selection,
  type Tagged,
} from "@turnlog/engine";
import type { CellGrid } from "./grid.ts";

/** The keys that neither the terminal nor the page has a use for. */
const FREE_KEYS = [..."123456789abcdefgimnorstvwxyz"];

/** A legal command, with the cells that it names in the order in which they are picked. */
interface Route {
  readonly command: Tagged;
  readonly picks: readonly { readonly cell: number; readonly field: number }[];
}

/**
 * Controls that select a piece and then a target, derived from the legal commands. `fields` names the commands' fields
 * that hold cells, in the order in which they are picked; a command need not have them all. Those after the second are
 * marked as targets. A command that needs no further cell gets a key, and a button on the page. If only one piece can
 * act, it is selected already.
 */
export function cellControls(map: CellGrid, fields: readonly string[]): Controls<object, never>;
export function cellControls(map: CellGrid, fields: readonly string[]): Controls {
  if (typeof map?.cellAt !== "function" || !Array.isArray(fields) || fields.length === 0) {
    throw new DefinitionError('Write cellControls(map, ["from", "to"]), with a grid and the fields that hold cells.');
  }
  const mark = (cell: number, kind: Mark["kind"]): Mark => ({ ...map.point(cell), kind });

  /** What Enter or a click does on the last of these cells. */
  function pick(routes: readonly Route[], cells: readonly number[]): Action {
    const [only, ...others] = through(routes, cells);
    // A click on a piece only selects it, even if it has one thing to do, so that a slip costs nothing.
    const isPiece = fields.length > 1 && only.picks[cells.length - 1].field === 0;
    if (others.length > 0 || only.picks.length > cells.length || isPiece) {
      return { key: "enter", label: "select", select: { cells: cells.join() }, keyOnly: true };
    }
    return { key: "enter", label: labelOf(only.command, fields), command: only.command, keyOnly: true };
  }

  return {
    cursor(_view, _player, legal = []) {
      const picks = legal.flatMap((command) => routeOf(command, fields).picks);
      const piece = picks.find(({ field }) => field === 0 && fields.length > 1);
      return piece ? map.point(piece.cell) : { x: map.size.width >> 1, y: map.size.height >> 1 };
    },
    prompt({ legal, cursor, selection, describe }) {
      const routes = legal.map((command) => routeOf(command, fields));
      const given = fields.length > 1 ? onlyPieceOf(routes) : [];
      const selected = through(routes, cellsIn(selection)).length > 0 ? cellsIn(selection) : [];
      const picked = selected.length > given.length ? selected : given;
      const isChosen = picked.length > given.length;
      const open = through(routes, picked);
      const next = new Map(open.flatMap(({ picks }) => picks[picked.length] ?? []).map((one) => [one.cell, one.field]));
      const here = map.cellAt(cursor);
      const actions: Action[] = [];
      if (next.has(here)) actions.push(pick(routes, [...picked, here]));
      else if (here !== picked[0] && through(routes, [here]).length > 0) actions.push(pick(routes, [here]));
      else if (isChosen) actions.push({ key: "enter", label: "cancel", select: {}, keyOnly: true });
      if (next.size > 0) {
        const cells = [...next.keys()].sort((left, right) => left - right);
        const following = cells.find((cell) => cell > here) ?? cells[0];
        actions.push({ key: "tab", label: "next cell", cursor: map.point(following), keyOnly: true });
      }
      const ready = isChosen
        ? open.filter(({ picks }) => picks.length === picked.length)
        : routes.filter(({ picks }) => picks.length <= given.length);
      const wanted = [next.size > 0 && "a marked cell", ready.length > 0 && "an action"].filter(Boolean).join(" or ");
      return {
        text: picked.length > 0 ? `From ${picked.map(map.name).join(" to ")}, pick ${wanted}.` : `Pick ${wanted}.`,
        marks: [
          ...Array.from(next, ([cell, field]) => mark(cell, field < 2 ? "reach" : "target")),
          ...picked.map((cell) => mark(cell, "actor")),
        ],
        actions: [...actions, ...onKeys(ready, fields, describe)],
      };
    },
  };
}

function routeOf(command: Tagged, fields: readonly string[]): Route {
  const picks = fields.map((name, field) => ({ cell: Reflect.get(command, name), field }));
  return { command, picks: picks.filter(({ cell }) => typeof cell === "number") };
}

/** The routes that begin with these cells. */
function through(routes: readonly Route[], cells: readonly number[]): Route[] {
  return routes.filter(({ picks }) => cells.every((cell, index) => picks[index]?.cell === cell));
}

/** The cell of the piece that every command with cells begins with, if there is such a piece. */
function onlyPieceOf(routes: readonly Route[]): number[] {
  const [first, ...others] = routes.flatMap(({ picks }) => picks[0] ?? []);
  const isOnly = first?.field === 0 && others.every(({ cell, field }) => field === 0 && cell === first.cell);
  // Where a piece can pick its own cell, a click that was meant to select it would send that command.
  return isOnly && through(routes, [first.cell, first.cell]).length === 0 ? [first.cell] : [];
}

function cellsIn({ cells }: Selection): number[] {
  return cells === undefined ? [] : String(cells).split(",").map(Number);
}

/** Each gets the first free initial of its label's words, the last word first. Any beyond the keys are in the menu. */
function onKeys(routes: readonly Route[], fields: readonly string[], describe: ControlsInput["describe"]): Action[] {
  const free = new Set(FREE_KEYS);
  return routes.slice(0, free.size).map(({ command, picks }) => {
    // The game's words for any other command would repeat the cells that have just been picked.
    const label = describe && picks.length === 0 ? describe(command) : labelOf(command, fields);
    const initials = label
      .toLowerCase()
      .split(" ")
      .map((word) => word.charAt(0));
    const [key] = [...initials.reverse().filter((initial) => free.has(initial)), ...free];
    free.delete(key);
    return { key, label, command };
  });
}

/** A command without its cells: "end turn", "build tower", or "retreat: yes". */
function labelOf({ type, ...others }: Tagged, fields: readonly string[]): string {
  const details = Object.entries(others).flatMap(([key, value]) => {
    if (fields.includes(key) || value === undefined) return [];
    if (typeof value === "boolean") return `${key === type ? "" : ` ${key}`}: ${value ? "yes" : "no"}`;
    return typeof value === "string" ? ` ${value}` : ` ${key} ${JSON.stringify(value)}`;
  });
  return (type + details.join("")).replace(/(?<=[a-z])[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
}
