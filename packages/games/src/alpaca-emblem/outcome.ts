import type { Outcome } from "@turnlog/engine";
import { openDistance } from "./board.ts";
import { weaponOf } from "./combat.ts";
import type { ReadonlyState, ReadonlyUnit } from "./state.ts";

export function outcome({ winners }: ReadonlyState): Outcome | undefined {
  return winners ? { winners } : undefined;
}

/** What a unit adds to its army's strength: so much for standing, for its health and for an item in hand. */
const STRENGTH = { standing: 100, hp: 1, heroHp: 2, equipped: 60 };
/** What a unit loses by being far from the enemy: at most `strength`, and half of that at `halfAt` cells out of range. */
const IDLENESS = { strength: 40, halfAt: 6 };
/** An unfinished match is never quite as good as a win, nor as bad as a loss. */
const MARGIN = 0.02;
/** How steeply the value rises with a lead: at 4, being a quarter stronger is worth about 0.65. */
const STEEPNESS = 4;

/** A player's strength against that of the strongest rival. */
export function evaluate(state: ReadonlyState, player: number): number {
  if (state.winners) return state.winners.includes(player) ? 1 / state.winners.length : 0;
  if (!state.remaining.includes(player)) return 0;
  const strengths = new Array<number>(state.players).fill(0);
  for (const unit of state.units) {
    if (!unit.alive) continue;
    const health = unit.hp * (unit.kind === "hero" ? STRENGTH.heroHp : STRENGTH.hp);
    strengths[unit.owner] += STRENGTH.standing + health + (unit.equipped === null ? 0 : STRENGTH.equipped);
    // Only the player's own: counted for both sides it would cancel out, and nothing would draw the armies together.
    if (unit.owner === player) strengths[player] -= idlenessOf(state, unit);
  }
  const own = strengths[player];
  strengths[player] = 0;
  const rival = Math.max(...strengths);
  const lead = (STEEPNESS * (own - rival)) / (own + rival || 1);
  return 0.5 + (0.5 - MARGIN) * (lead / (1 + Math.abs(lead)));
}

function idlenessOf(state: ReadonlyState, unit: ReadonlyUnit): number {
  const weapon = weaponOf(unit);
  if (!weapon) return 0;
  let nearest = 2 * state.size;
  for (const other of state.units) {
    if (other.alive && other.owner !== unit.owner) nearest = Math.min(nearest, openDistance(unit, other));
  }
  const gap = Math.max(0, nearest - weapon.maxRange);
  return (IDLENESS.strength * gap) / (gap + IDLENESS.halfAt);
}
