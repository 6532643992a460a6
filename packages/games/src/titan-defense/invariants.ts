import type { Invariant, Transition } from "@turnlog/engine";
import { firstOverlap, pieceAt } from "./reduce.ts";
import { isPhaseClear } from "./rounds.ts";
import type { Command, Event, ReadonlyState, State, Titan } from "./state.ts";
import { CITY_X, isSite, LANES, LAST_PHASE, MAX_LEVEL, PHASE_BONUS, TOWERS } from "./tables.ts";

type Step = Transition<State, Command, Event>;

export const invariants: Record<string, Invariant<ReadonlyState>> = {
  "money is never negative": ({ money }) => money >= 0,
  "the phase and its waiting titans are in bounds": ({ phase, waiting }) =>
    phase >= 1 && phase <= LAST_PHASE && waiting >= 0,
  "towers stand on sites, at levels 1 to 3": ({ towers }) =>
    towers.every((tower) => isSite(tower) && tower.level >= 1 && tower.level <= MAX_LEVEL),
  "titans are in the lanes, short of the city": ({ titans }) =>
    titans.every(({ x, y }) => LANES.includes(y) && x >= 0 && x < CITY_X),
  "titans are alive, with no more than their maximum hp": ({ titans }) =>
    titans.every(({ hp, maxHp }) => hp > 0 && hp <= maxHp),
  "no two pieces share a cell": ({ towers, titans }) => firstOverlap([...towers, ...titans]) < 0,
  "a win needs a living city and the last phase clear": (state) =>
    !state.won || (state.life > 0 && state.phase === LAST_PHASE && isPhaseClear(state)),
};

export const stepInvariants: Record<string, Invariant<Step>> = {
  "money changes only by listed prices, rewards and the bonus": (step) => {
    const { before, after } = step;
    const rewards = sum(removed(step, "titanKilled").map((titan) => titan.reward));
    const bonus = (after.phase - before.phase) * PHASE_BONUS;
    return after.money === before.money + rewards + bonus - (spentOnTowers(after) - spentOnTowers(before));
  },
  "life falls only by the damage of titans that reach the city": (step) => {
    const arrivals = removed(step, "cityDamaged");
    const damage = sum(arrivals.map((titan) => titan.damage));
    return arrivals.every(({ x }) => x === CITY_X) && step.after.life === step.before.life - damage;
  },
  "towers are never sold, moved or downgraded": ({ before, after }) =>
    before.towers.every(({ kind, x, y, level }, index) => {
      const now = after.towers[index];
      return now?.kind === kind && now.x === x && now.y === y && now.level >= level;
    }),
  "every titan is waiting, on the board, killed or in the city": (step) => {
    const gone = removed(step, "titanKilled").length + removed(step, "cityDamaged").length;
    const left = step.after.phase === step.before.phase ? titansLeft(step.after) : 0;
    return titansLeft(step.before) === gone + left;
  },
  "titans advance one column a round, and stand still otherwise": ({ before, command, after }) =>
    after.titans.every(({ x, y, maxHp }) => {
      const from = command.type === "endTurn" ? x - 1 : x;
      return from < 0 || pieceAt(before.titans, { x: from, y })?.maxHp === maxHp;
    }),
};

/** The titans that a round's events of one type took off the board, each where it then stood. */
function removed({ before, events }: Step, type: "titanKilled" | "cityDamaged") {
  const titans: Pick<Titan, "x" | "y" | "damage" | "reward">[] = before.titans.map((titan) => ({
    ...titan,
    x: titan.x + 1,
  }));
  for (const event of events) {
    if (event.type === "titanSpawned" || event.type === "bossSpawned") titans.push({ ...event, x: 0 });
  }
  return titans.filter(({ x, y }) => events.some((event) => event.type === type && event.x === x && event.y === y));
}

function spentOnTowers({ towers }: ReadonlyState): number {
  return sum(towers.flatMap(({ kind, level }) => TOWERS[kind].prices.slice(0, level)));
}

function titansLeft({ waiting, bossWaiting, titans }: ReadonlyState): number {
  return waiting + Number(bossWaiting) + titans.length;
}

function sum(amounts: readonly number[]): number {
  return amounts.reduce((total, amount) => total + amount, 0);
}
