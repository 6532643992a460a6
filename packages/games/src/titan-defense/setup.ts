import { type Point, type Random, z } from "@turnlog/engine";
import { firstOverlap } from "./reduce.ts";
import { hasBoss, rollTitanCount } from "./rounds.ts";
import { cellName } from "./sentences.ts";
import type { State } from "./state.ts";
import {
  CITY_X,
  LANES,
  LAST_PHASE,
  LIMITS,
  MAX_LEVEL,
  SITE_ROWS,
  SITES,
  START,
  TITAN_KINDS,
  TOWER_KINDS,
  VARIANT_NAMES,
} from "./tables.ts";
import { titanOfPhase } from "./titans.ts";

const amountFrom = (min: number) => z.int().min(min).max(LIMITS.amount);
const rowAmong = (rows: readonly number[], rule: string) =>
  z.int().refine((y) => rows.includes(y), `${rule} ${rows.join(" or ")}`);

const PlacedTower = z.strictObject({
  kind: z.enum(TOWER_KINDS),
  x: z.int().min(0).max(CITY_X),
  y: rowAmong(SITE_ROWS, "a tower stands beside the lanes, in row"),
  level: z.int().min(1).max(MAX_LEVEL).default(1),
});

const PlacedTitan = z
  .strictObject({
    kind: z.enum(TITAN_KINDS).default("normal"),
    x: z
      .int()
      .min(0)
      .max(CITY_X - 1),
    y: rowAmong(LANES, "a titan walks in a lane, row"),
    hp: amountFrom(1),
    maxHp: amountFrom(1).optional(),
    damage: amountFrom(0).optional(),
    reward: amountFrom(0).optional(),
  })
  .refine(({ hp, maxHp = hp }) => hp <= maxHp, { path: ["hp"], error: "more than the titan's maxHp" });

function oneInEachCell(pieces: readonly Point[], context: z.RefinementCtx): void {
  const index = firstOverlap(pieces);
  if (index < 0) return;
  context.addIssue({ code: "custom", path: [index], message: `${cellName(pieces[index])} is already taken` });
}

export const Setup = z.strictObject({
  variant: z.enum(VARIANT_NAMES).default("standard").describe("Extended has more kinds of titan, and a boss"),
  life: amountFrom(1).default(START.life),
  money: amountFrom(0).default(START.money),
  phase: z.int().min(1).max(LAST_PHASE).default(1).describe("The phase to start in"),
  waiting: z.int().min(0).max(LIMITS.waiting).optional().describe("The titans still to come in it; by default rolled"),
  towers: z.array(PlacedTower).max(SITES.length).superRefine(oneInEachCell).default([]),
  titans: z
    .array(PlacedTitan)
    .max(LANES.length * CITY_X)
    .superRefine(oneInEachCell)
    .default([]),
});

/** How a game of Titan Defense starts. Every field is optional. */
export type Setup = z.input<typeof Setup>;

export function start(setup: z.output<typeof Setup>, random: Random): State {
  const { variant, life, money, phase, towers, titans } = setup;
  const usual = titanOfPhase(variant, phase);
  return {
    variant,
    life,
    money,
    phase,
    round: 0,
    waiting: setup.waiting ?? rollTitanCount(random),
    bossWaiting: hasBoss(variant, phase) && !titans.some((titan) => titan.kind === "boss"),
    spawnCertain: true,
    won: false,
    towers,
    titans: titans.map(({ kind, x, y, hp, maxHp = hp, damage = usual.damage, reward = usual.reward }) => ({
      kind,
      x,
      y,
      hp,
      maxHp,
      damage,
      reward,
    })),
  };
}

export const setups: readonly Setup[] = [
  {},
  { variant: "extended" },
  { life: 15, money: 0 },
  { money: 79, waiting: 1 },
  { phase: LAST_PHASE - 1, money: 3000, waiting: 0 },
  { variant: "extended", phase: LAST_PHASE, money: 2000, waiting: 3 },
  {
    phase: LAST_PHASE,
    towers: SITES.map(({ x, y }) => ({ kind: x % 2 === 0 ? "cannon" : "arrow", x, y, level: MAX_LEVEL })),
  },
  {
    variant: "extended",
    phase: 7,
    life: 60,
    towers: [
      { kind: "cannon", x: 11, y: 0, level: 2 },
      { kind: "arrow", x: 0, y: 3 },
    ],
    titans: TITAN_KINDS.map((kind, index) => ({
      kind,
      x: 10 - index,
      y: 1,
      hp: 30,
      maxHp: 120,
      damage: 25,
      reward: 9,
    })),
  },
];
