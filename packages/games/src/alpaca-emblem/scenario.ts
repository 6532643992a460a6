import { SetupError, z } from "@turnlog/engine";
import type { Item, ReadonlyState, Unit } from "./state.ts";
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

export const UnitPlan = z.strictObject({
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
type Table = Pick<ReadonlyState, "size" | "players">;

/** The units of a scenario. Throws a `SetupError` for any that the rules could not have led to. */
export function stageScenario(table: Table, plans: readonly UnitPlan[]): Unit[] {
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

function checkPlace({ size, players }: Table, units: readonly Unit[], plan: UnitPlan, id: number): void {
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
