import type { Refusal } from "@turnlog/engine";
import { isOnBoard, isSite } from "./board.ts";
import type { Command } from "./commands.ts";
import { cellName } from "./names.ts";
import { pieceAt } from "./pieces.ts";
import type { ReadonlyState } from "./state.ts";
import { BOARD, MAX_LEVEL, SITE_ROWS } from "./tables.ts";
import { priceOf } from "./towers.ts";

export function refuse(state: ReadonlyState, command: Command): Refusal | undefined {
  if (command.type === "endTurn") return undefined;
  const place = cellName(command);
  if (!isOnBoard(command)) {
    const corner = cellName({ x: BOARD.width - 1, y: BOARD.height - 1 });
    return { code: "off-board", message: `${place} is off the board, which runs from (0, 0) to ${corner}.` };
  }
  const tower = pieceAt(state.towers, command);
  if (command.type === "buildTower") {
    if (!isSite(command)) {
      return { code: "in-lane", message: `${place} is in a lane. Towers stand in rows ${SITE_ROWS.join(" and ")}.` };
    }
    if (tower) return { code: "site-taken", message: `A level ${tower.level} ${tower.kind} tower stands at ${place}.` };
    return refuseToPay(state.money, priceOf(command.kind, 1), `A new ${command.kind} tower`);
  }
  if (!tower) return { code: "no-tower", message: `There is no tower at ${place} to upgrade.` };
  if (tower.level === MAX_LEVEL) {
    return { code: "max-level", message: `The ${tower.kind} tower at ${place} is at level ${MAX_LEVEL}, the highest.` };
  }
  return refuseToPay(state.money, priceOf(tower.kind, tower.level + 1), `Level ${tower.level + 1}`);
}

function refuseToPay(money: number, price: number, purchase: string): Refusal | undefined {
  if (money < price)
    return { code: "insufficient-funds", message: `${purchase} costs ${price}, and you have ${money}.` };
}
