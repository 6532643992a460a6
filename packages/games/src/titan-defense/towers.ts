import type { Point, Refusal } from "@turnlog/engine";
import { pieceAt, requirePieceAt } from "./reduce.ts";
import { cellName } from "./sentences.ts";
import type { Command, ReadonlyState, ReadonlyTitan, Tower, Turn } from "./state.ts";
import {
  ARMOUR,
  BOARD,
  cellIndex,
  isOnBoard,
  isSite,
  MAX_LEVEL,
  SITE_ROWS,
  SITES,
  TOWER_KINDS,
  TOWERS,
} from "./tables.ts";

export function legal({ money, towers }: ReadonlyState): Command[] {
  const commands: Command[] = [{ type: "endTurn" }];
  for (const { kind, x, y, level } of towers) {
    if (level < MAX_LEVEL && money >= priceOf(kind, level + 1)) commands.push({ type: "upgradeTower", x, y });
  }
  let freeSites: readonly Point[] | undefined;
  for (const kind of TOWER_KINDS) {
    if (money < priceOf(kind, 1)) continue;
    freeSites ??= SITES.filter((site) => !pieceAt(towers, site));
    for (const { x, y } of freeSites) commands.push({ type: "buildTower", kind, x, y });
  }
  return commands;
}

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

// Worked out once, as every tower aims in every round.
const ARROW_AIM = aimOf("arrow");
const CANNON_AIM = aimOf("cannon");

/** What it costs to bring a tower to a level from the one below. Level 1 is building it. */
export function priceOf(kind: Tower["kind"], level: number): number {
  return TOWERS[kind].prices[level - 1];
}

export function damageOf(kind: Tower["kind"], level: number): number {
  return TOWERS[kind].damage[level - 1];
}

/** The cells that a tower on a site can hit, in the order in which it aims. */
export function reachOf(kind: Tower["kind"], { x, y }: Point): Point[] {
  const inwards = y === 0 ? 1 : -1;
  return TOWERS[kind].reach.map(({ along, across }) => ({ x: x + along, y: y + across * inwards })).filter(isOnBoard);
}

/** How many titans a kind of tower hits, and its reach from each site, with cells by their index. */
function aimOf(kind: Tower["kind"]): { targets: number; cellsBySite: number[][] } {
  const cellsBySite = Array.from({ length: BOARD.width * BOARD.height }, (): number[] => []);
  for (const site of SITES) cellsBySite[cellIndex(site)] = reachOf(kind, site).map(cellIndex);
  return { targets: TOWERS[kind].targets, cellsBySite };
}

export function build({ state, emit }: Turn, kind: Tower["kind"], { x, y }: Point): void {
  const price = priceOf(kind, 1);
  emit({ type: "towerBuilt", kind, x, y, price, money: state.money - price });
}

export function upgrade({ state, emit }: Turn, site: Point): void {
  const { kind, x, y, level } = requirePieceAt(state.towers, site);
  const price = priceOf(kind, level + 1);
  emit({ type: "towerUpgraded", x, y, level: level + 1, price, money: state.money - price });
}

export function fireTowers({ state, emit }: Turn): void {
  if (state.titans.length === 0) return;
  const titanIn: (ReadonlyTitan | undefined)[] = new Array(BOARD.width * BOARD.height);
  for (const titan of state.titans) titanIn[cellIndex(titan)] = titan;

  state.towers.forEach((tower, index) => {
    const { targets, cellsBySite } = tower.kind === "arrow" ? ARROW_AIM : CANNON_AIM;
    let hitsLeft = targets;
    for (const cell of cellsBySite[cellIndex(tower)]) {
      const titan = titanIn[cell];
      if (!titan || titan.hp <= 0) continue;
      const amount = damageOf(tower.kind, tower.level) - (titan.kind === "armoured" ? ARMOUR : 0);
      emit({ type: "titanHit", tower: index, x: titan.x, y: titan.y, amount, hp: titan.hp - amount });
      if (--hitsLeft === 0) break;
    }
  });
}
