import { damagePlane } from "./plane.ts";
import type { Turn } from "./state.ts";
import { BOARD, LASER } from "./tables.ts";

export function aimLaser({ state, random, emit }: Turn): void {
  if (!state.hasLaser || state.tick % LASER.every !== 0) return;
  const first = random.int(0, BOARD.width - 1);
  const columns = Array.from({ length: LASER.columns }, (_, offset) => first + offset).filter((x) => x < BOARD.width);
  emit({ type: "laserAimed", columns, strikesAt: state.tick + LASER.delay });
}

export function strikeWithLaser(turn: Turn): void {
  const { state, emit } = turn;
  if (state.warning?.strikesAt !== state.tick) return;
  const { columns } = state.warning;
  emit({ type: "laserStruck", columns });
  if (columns.includes(state.plane.x)) damagePlane(turn, LASER.damage);
}
