import type { Point } from "@turnlog/engine";
import { cellIndex, isOnBoard, SITES } from "./board.ts";
import { requirePieceAt } from "./pieces.ts";
import type { ReadonlyTitan, Tower, Turn } from "./state.ts";
import { ARMOUR, BOARD, TOWERS } from "./tables.ts";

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
