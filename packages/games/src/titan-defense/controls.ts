import type { Action, Controls, Point, Prompt } from "@turnlog/engine";
import { isSite } from "./board.ts";
import type { Command } from "./commands.ts";
import { titanName } from "./names.ts";
import { pieceAt } from "./pieces.ts";
import { reachMarks } from "./scene.ts";
import type { ReadonlyState, ReadonlyTower, State, Tower } from "./state.ts";
import { BOARD, MAX_LEVEL, SITE_ROWS, TOWER_KINDS } from "./tables.ts";
import { damageOf, priceOf } from "./towers.ts";

const BUILD_KEYS: Record<Tower["kind"], string> = { arrow: "a", cannon: "c" };
const PLAY_ROUND: Action<Command> = { key: "space", label: "play round", command: { type: "endTurn" } };

export const controls: Controls<State, Command> = {
  cursor: ({ towers }) => {
    const { x, y } = towers.at(-1) ?? { x: BOARD.width / 2, y: 0 };
    return { x, y };
  },
  prompt({ view, cursor }) {
    const tower = pieceAt(view.towers, cursor);
    const prompt = tower ? onTower(tower) : onFreeCell(view, cursor);
    const otherSide = { x: cursor.x, y: SITE_ROWS[cursor.y === SITE_ROWS[0] ? 1 : 0] };
    return {
      ...prompt,
      actions: [...prompt.actions, PLAY_ROUND, { key: "tab", label: "other side", cursor: otherSide, keyOnly: true }],
    };
  },
  clock: { ms: 400, command: { type: "endTurn" } },
};

function onTower(tower: ReadonlyTower): Prompt<Command> {
  const { kind, x, y, level } = tower;
  const now = `Level ${level} ${kind} tower: ${damageOf(kind, level)} damage.`;
  const marks = reachMarks(kind, tower);
  const upgrade = { key: "enter", command: { type: "upgradeTower", x, y } } as const;
  if (level === MAX_LEVEL)
    return { text: `${now} It is fully upgraded.`, marks, actions: [{ ...upgrade, label: "upgrade" }] };
  const price = priceOf(kind, level + 1);
  return {
    text: `${now} Level ${level + 1} deals ${damageOf(kind, level + 1)} and costs ${price}.`,
    marks,
    actions: [{ ...upgrade, label: `upgrade (${price})` }],
  };
}

/** The build keys are offered in a lane too, so that pressing one there is answered with the reason. */
function onFreeCell(state: ReadonlyState, cell: Point): Prompt<Command> {
  const actions = TOWER_KINDS.map(
    (kind): Action<Command> => ({
      key: BUILD_KEYS[kind],
      label: `${kind} (${priceOf(kind, 1)})`,
      command: { type: "buildTower", kind, x: cell.x, y: cell.y },
    }),
  );
  if (!isSite(cell)) return { text: aboutLane(state, cell), actions };
  const [arrow, cannon] = TOWER_KINDS.map((kind) => damageOf(kind, 1));
  return {
    text: `Arrow: ${arrow} damage to one titan in reach. Cannon: ${cannon} to all in the near lane.`,
    marks: reachMarks("arrow", cell),
    actions,
  };
}

function aboutLane(state: ReadonlyState, cell: Point): string {
  const titan = pieceAt(state.titans, cell);
  if (!titan) return `Towers stand in rows ${SITE_ROWS.join(" and ")}.`;
  return `The ${titanName(state, cell)}: ${titan.hp}/${titan.maxHp} hp, damage ${titan.damage}, reward ${titan.reward}.`;
}
