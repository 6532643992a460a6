import { startMatch } from "turnlog";
import { alpacaEmblem } from "turnlog/games";
import { expect, test } from "vitest";
import { blue, equip, red, stage } from "./stage.ts";

const KINDS = ["axe", "sword", "spear", "bow", "staff", "anima", "darkness", "light"];
const BOOKS = ["anima", "darkness", "light"];
const enemy = red("hero", 7, 7);

test.each([
  ["alpaca", "alpaca", 200, 5, [], []],
  ["archer", "archer", 250, 3, ["bow"], ["bow"]],
  ["cleric", "cleric", 200, 2, ["staff"], ["staff"]],
  ["fighter", "fighter", 300, 5, ["axe"], ["axe"]],
  ["hero", "hero", 500, 5, ["spear"], ["spear"]],
  ["swordMaster", "swordMaster", 300, 5, ["sword"], ["sword"]],
  ["animaSorcerer", "sorcerer", 250, 3, BOOKS, ["anima"]],
  ["darknessSorcerer", "sorcerer", 250, 3, BOOKS, ["darkness"]],
  ["lightSorcerer", "sorcerer", 250, 3, BOOKS, ["light"]],
])("A1: the %s preset", (preset, kind, hp, movement, equips, standard) => {
  const items = standard.map((item) => ({ kind: item }));
  stage([blue(preset, 0, 0), enemy]).thenState({ units: [{ kind, hp, maxHp: hp, movement, items }, {}] });
  const takes = (item) => stage([blue(preset, 0, 0, { items: [item] }), enemy]).state.units[0].equipped === 0;
  expect(KINDS.filter(takes)).toEqual(equips);
});

test("A2: the eight items", () => {
  const { items } = stage([blue("alpaca", 0, 0, { items: KINDS }), enemy]).state.units[0];
  expect(items.map(({ power, minRange, maxRange }) => `${power} ${minRange}-${maxRange}`)).toEqual([
    "60 1-2",
    "40 1-2",
    "50 1-3",
    "40 2-6",
    "40 1-2",
    "40 1-4",
    "40 1-4",
    "40 1-4",
  ]);
});

test("A3: a unit carries any item, and the one that is equipped still counts as carried", () => {
  stage([blue("lightSorcerer", 0, 0, { items: ["axe", "light", "anima"] }), enemy])
    .thenState({ units: [{ equipped: 1 }, {}] })
    .when(equip(0, 2))
    .thenState({ units: [{ equipped: 2, items: [{ kind: "axe" }, { kind: "light" }, { kind: "anima" }] }, {}] });
});

test("a scenario fills in what it leaves out, and replaces manual deployment too", () => {
  const unit = blue("archer", 1, 2, { maxHp: 80, movement: 0, items: [{ kind: "bow", power: 0 }], equipped: null });
  stage([unit, enemy], { deploy: "manual" }).thenState({
    round: 1,
    units: [{ hp: 80, movement: 0, equipped: null, items: [{ power: 0, minRange: 2, maxRange: 6 }] }, {}],
  });
});

const archer = (more) => ({ units: [blue("archer", 0, 0, more), enemy] });

test.each([
  ["players", { players: 9 }],
  ["size", { size: 129 }],
  ["size", { size: 2 }],
  ["rounds", { rounds: 0 }],
  ["order", { order: [0, 0] }],
  ["order", { order: [0, 1, 2] }],
  ["units", { units: [enemy] }],
  ["units[1]: the cell (7, 7) already holds units[0]", { units: [blue("hero", 7, 7), enemy] }],
  ["units[0].owner", archer({ owner: 2 })],
  ["units[0].y", archer({ y: 8 })],
  ["units[0].preset", archer({ preset: "knight" })],
  ["units[0].hp", archer({ hp: 251 })],
  ["units[0].hp", archer({ hp: 0 })],
  ["units[0].items", archer({ items: ["bow", "bow", "bow", "bow"] })],
  ["units[0].items[0].minRange", archer({ items: [{ kind: "bow", power: 1, minRange: 1, maxRange: 3 }] })],
  ["units[0].items[0].minRange", archer({ items: [{ kind: "axe", power: 1, minRange: 0, maxRange: 3 }] })],
  ["units[0].items[0].maxRange", archer({ items: [{ kind: "axe", power: 1, minRange: 2, maxRange: 2 }] })],
  ["units[0].items[0].power", archer({ items: [{ kind: "axe", power: -1, minRange: 1, maxRange: 2 }] })],
  ["units[0].equipped", archer({ equipped: 1 })],
  ["units[0].equipped", archer({ items: ["axe"], equipped: 0 })],
])("a bad setup names %s", (field, setup) => {
  expect(() => startMatch(alpacaEmblem, { setup })).toThrow(`Bad setup: ${field}`);
});
