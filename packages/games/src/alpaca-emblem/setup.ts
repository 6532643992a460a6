import { type Random, SetupError, z } from "@turnlog/engine";
import { deployArmies } from "./deployment.ts";
import { buildWalls } from "./map.ts";
import { DEPLOYMENT_ROUND, type Item, type ReadonlyState, type State, type Unit } from "./state.ts";
import { ITEM_KINDS, ITEMS, KINDS, LIMITS, PRESET_NAMES } from "./tables.ts";
import { createUnit, mayEquip, standardItem, standardItems, unitAt, unitLimit } from "./units.ts";

const Stat = z.int().min(0).max(LIMITS.stat);
const Health = z.number().positive().max(LIMITS.stat);

const ItemPlan = z.union([
  z.enum(ITEM_KINDS),
  z.strictObject({
    kind: z.enum(ITEM_KINDS),
    power: Stat.optional(),
    minRange: Stat.optional(),
    maxRange: Stat.optional(),
  }),
]);

const UnitPlan = z.strictObject({
  owner: z.int().min(0),
  preset: z.enum(PRESET_NAMES),
  x: z.int().min(0),
  y: z.int().min(0),
  hp: Health.optional(),
  maxHp: Health.optional(),
  movement: Stat.optional(),
  items: z.array(ItemPlan).max(LIMITS.items).optional(),
  equipped: z.int().min(0).nullable().optional(),
});

type UnitPlan = z.infer<typeof UnitPlan>;
type Field = Pick<ReadonlyState, "size" | "players">;

/** The units of a scenario. Throws a `SetupError` for any that the rules could not have led to. */
function stageScenario(table: Field, plans: readonly UnitPlan[]): Unit[] {
  const units: Unit[] = [];
  for (const [id, plan] of plans.entries()) {
    checkPlace(table, units, plan, id);
    units.push(stageUnit(plan, id));
  }
  for (let player = 0; player < table.players; player++) {
    const count = units.filter((unit) => unit.owner === player).length;
    if (count === 0) throw new SetupError(["units"], `player ${player} has no unit`);
    if (count > unitLimit(table)) {
      throw new SetupError(["units"], `player ${player} has ${count} units, but this map allows ${unitLimit(table)}`);
    }
  }
  return units;
}

function checkPlace({ size, players }: Field, units: readonly Unit[], plan: UnitPlan, id: number): void {
  if (plan.owner >= players) {
    throw new SetupError(["units", id, "owner"], `${players} players have the seats 0–${players - 1}`);
  }
  for (const axis of ["x", "y"] as const) {
    if (plan[axis] >= size) throw new SetupError(["units", id, axis], `${plan[axis]} is off the map (0–${size - 1})`);
  }
  const other = unitAt({ units }, plan);
  if (other) throw new SetupError(["units", id], `the cell (${plan.x}, ${plan.y}) already holds units[${other.id}]`);
}

function stageUnit(plan: UnitPlan, id: number): Unit {
  const fault = (field: keyof UnitPlan, reason: string): SetupError => new SetupError(["units", id, field], reason);
  const items = plan.items?.map((item, index) => stageItem(item, ["units", id, "items", index]));
  const unit = createUnit(id, plan.owner, plan.preset, plan, items ?? standardItems(plan.preset));
  unit.maxHp = plan.maxHp ?? unit.maxHp;
  unit.hp = plan.hp ?? unit.maxHp;
  unit.movement = plan.movement ?? unit.movement;
  if (plan.equipped !== undefined) unit.equipped = plan.equipped;

  if (unit.hp > unit.maxHp) throw fault("hp", `${unit.hp} is above its maxHp of ${unit.maxHp}`);
  const { carries } = KINDS[unit.kind];
  if (unit.items.length > carries) throw fault("items", `it can carry ${carries} items, not ${unit.items.length}`);
  if (unit.equipped === null) return unit;
  const item = unit.items.at(unit.equipped);
  if (!item) throw fault("equipped", `it carries no item ${unit.equipped}`);
  if (!mayEquip(unit, item)) throw fault("equipped", `the ${plan.preset} may not equip the ${item.kind}`);
  return unit;
}

function stageItem(plan: z.infer<typeof ItemPlan>, path: readonly PropertyKey[]): Item {
  if (typeof plan === "string") return standardItem(plan);
  const standard = ITEMS[plan.kind];
  const { kind, power = standard.power, minRange = standard.minRange, maxRange = standard.maxRange } = plan;
  if (minRange < standard.minRange) {
    throw new SetupError([...path, "minRange"], `the ${kind}'s is at least ${standard.minRange}, not ${minRange}`);
  }
  if (maxRange <= minRange) {
    throw new SetupError([...path, "maxRange"], `${maxRange} must be greater than its minRange of ${minRange}`);
  }
  return { kind, power, minRange, maxRange };
}

export const Setup = z.strictObject({
  players: z.int().min(2).max(LIMITS.players).default(2),
  size: z.int().min(3).max(LIMITS.size).default(8).describe("The map is size × size cells"),
  rounds: z.int().min(1).max(LIMITS.rounds).nullable().default(20).describe("The round limit, if there is one"),
  walls: z.enum(["random", "none"]).default("random"),
  deploy: z.enum(["auto", "manual"]).default("auto").describe("Whether the units are placed for the players"),
  order: z.array(z.int().min(0)).max(LIMITS.players).optional().describe("The first round's order; by default random"),
  units: z.array(UnitPlan).max(LIMITS.units).optional().describe("A scenario, in place of deployment"),
});

/** The options of a match of Alpaca Emblem. All may be left out. */
export type Setup = z.input<typeof Setup>;

export function start(setup: z.output<typeof Setup>, random: Random): State {
  const { players, size, rounds } = setup;
  const seats = Array.from({ length: players }, (_, seat) => seat);
  const walls = buildWalls(size, setup.walls, random);
  const order = setup.order ?? random.shuffle(seats);
  if (order.length !== players || !seats.every((seat) => order.includes(seat))) {
    throw new SetupError(["order"], `it must list each of the seats 0–${players - 1} once`);
  }
  const manual = setup.deploy === "manual" && !setup.units;
  return {
    players,
    size,
    walls,
    rounds,
    round: manual ? DEPLOYMENT_ROUND : 1,
    order,
    turnOwner: manual ? seats[0] : order[0],
    remaining: seats,
    grants: 0,
    units: setup.units ? stageScenario(setup, setup.units) : manual ? [] : deployArmies(setup, random),
    winners: null,
  };
}

/** Short matches that between them reach every option and every way to end. */
export const setups: readonly Setup[] = [
  { rounds: 5 },
  { size: 4, rounds: null, walls: "none" },
  { players: 3, size: 5, rounds: 6, order: [2, 0, 1] },
  { players: 8, size: 3, rounds: 10 },
  { players: 4, size: 20, rounds: 2 },
  { size: 5, rounds: 4, deploy: "manual" },
  { players: 3, size: 3, rounds: 6, deploy: "manual" },
  {
    players: 3,
    size: 4,
    units: [
      { owner: 0, preset: "hero", x: 0, y: 0, hp: 55.5 },
      { owner: 0, preset: "hero", x: 0, y: 1, hp: 120, movement: 0, items: ["bow", "spear"] },
      { owner: 0, preset: "cleric", x: 1, y: 0, hp: 30 },
      { owner: 1, preset: "lightSorcerer", x: 3, y: 0, hp: 90, items: ["light", "anima", "darkness"], equipped: null },
      { owner: 1, preset: "alpaca", x: 3, y: 1, hp: 0.1, items: ["anima", "axe", "staff", "sword"] },
      {
        owner: 2,
        preset: "archer",
        x: 2,
        y: 3,
        maxHp: 80,
        items: [{ kind: "bow", power: 15, minRange: 3, maxRange: 9 }],
      },
    ],
  },
];
