import { startSimulation } from "turnlog";
import { given } from "turnlog/check";
import { alpacaEmblem } from "turnlog/games";
import { expect, test } from "vitest";
import { Distances, distance } from "../../src/alpaca-emblem/map.ts";
import { blue, endTurn, grant, move, place, red, resign, stage, walledCell } from "./stage.ts";

const startState = (setup, seed = "map") => startSimulation(alpacaEmblem, { seed, setup }).state;

test("A4: row 0 is open, and a third of the other horizontal links are walls", () => {
  const [first, ...others] = startState({ size: 128 }).walls;
  expect(first).toBe(".".repeat(127));
  const links = [...others.join("")];
  const share = links.filter((link) => link === "|").length / links.length;
  expect(Math.abs(share - 1 / 3)).toBeLessThan(4 * Math.sqrt(2 / 9 / links.length));
  expect(startState({ walls: "none" }).walls.join("")).not.toContain("|");
});

test("A5: distance goes round walls but through units, and a cell holds one unit", () => {
  const { x, y } = walledCell();
  stage([blue("cleric", x, y), red("hero", 7, 7)], { walls: "random" })
    .when(move(0, x + 1, y))
    .thenRefused("too-far", "is 3 away");
  stage([blue("cleric", 0, 0), red("hero", 1, 0), red("archer", 0, 1)])
    .when(move(0, 1, 0))
    .thenRefused("cell-taken", "Red Hero stands on (1, 0)")
    .when(move(0, 2, 0))
    .thenState({ units: [{ x: 2 }, {}, {}] });
});

function breadthFirst({ size, walls }, from) {
  const found = new Map([[`${from.x},${from.y}`, { ...from, away: 0 }]]);
  for (const { x, y, away } of found.values()) {
    const links = [
      [x, y - 1, y > 0],
      [x, y + 1, y < size - 1],
      [x - 1, y, walls[y][x - 1] === "."],
      [x + 1, y, walls[y][x] === "."],
    ];
    for (const [toX, toY, open] of links) {
      if (open && !found.has(`${toX},${toY}`)) found.set(`${toX},${toY}`, { x: toX, y: toY, away: away + 1 });
    }
  }
  return [...found.values()];
}

test("A5: distances agree with a breadth-first search, under any limit", () => {
  const wrong = [];
  for (let seed = 0; seed < 60; seed++) {
    const state = startState({ size: 12 }, String(seed));
    const from = { x: seed % 12, y: (seed * 7 + Math.floor(seed / 12)) % 12 };
    const cells = breadthFirst(state, from);
    expect(cells).toHaveLength(144);
    for (const limit of [0, 1, 3, 6, 100]) {
      const swept = new Distances(state, from, limit);
      for (const to of cells) {
        const fits = (found) => (to.away <= limit ? found === to.away : found > limit);
        if (!fits(swept.to(to.x, to.y)) || !fits(distance(state, from, to, limit))) wrong.push({ seed, limit, to });
      }
    }
  }
  expect(wrong).toEqual([]);
});

test("A6: a player owns at most size² / players units", () => {
  expect(startState({ size: 3 }).units).toHaveLength(8);
  expect(startState({ size: 3, players: 8 }).units.map((unit) => unit.kind)).toEqual(Array(8).fill("hero"));
  const five = [0, 1, 2, 3, 4].map((cell) => blue("alpaca", cell % 3, Math.floor(cell / 3)));
  expect(() => stage([...five, red("hero", 2, 2)], { size: 3 })).toThrow("player 0 has 5 units, but this map allows 4");
});

test("A7: auto deployment gives each player the standard army, armed", () => {
  const army = startState({}).units.filter((unit) => unit.owner === 1);
  expect(army.map((unit) => unit.kind)).toEqual([
    "hero",
    "fighter",
    "swordMaster",
    "archer",
    "cleric",
    "sorcerer",
    "alpaca",
  ]);
  expect(army.map((unit) => unit.equipped)).toEqual([0, 0, 0, 0, 0, 0, null]);
  expect(army[6].items).toHaveLength(3);
  const books = Array.from({ length: 30 }, (_, seed) => startState({}, String(seed)).units[5].items[0].kind);
  expect(new Set(books)).toEqual(new Set(["anima", "darkness", "light"]));
});

test("A7: armies never overlap, and where there is room they stand apart", () => {
  const apart = (a, b) => Math.abs(a.x - b.x) + Math.abs(a.y - b.y);
  for (let players = 2; players <= 8; players++) {
    for (const size of [3, 4, 5, 7, 8, 9, 24]) {
      const { units } = startState({ players, size });
      expect(units).toHaveLength(players * Math.min(7, Math.floor(size ** 2 / players)));
      expect(new Set(units.map(({ x, y }) => `${x},${y}`)).size).toBe(units.length);
      if (size < 24) continue;
      const gaps = units.flatMap((a) => units.filter((b) => b.owner !== a.owner).map((b) => apart(a, b)));
      expect(Math.min(...gaps)).toBeGreaterThan(4);
    }
  }
});

const manual = (setup = {}) => given(alpacaEmblem, { deploy: "manual", ...setup });

test("A7: manual deployment goes in seat order, and then the first round in its own", () => {
  manual({ order: [1, 0] })
    .thenState({ round: 0, turnOwner: 0, units: [] })
    .when(place("hero", 0, 0))
    .when(place("archer", 0, 1, false))
    .when(grant(1, "bow"))
    .when(move(0, 1, 1))
    .thenRefused("still-deploying")
    .when(endTurn)
    .when(place("hero", 0, 0))
    .thenRefused("cell-taken")
    .when(place("hero", 7, 7))
    .when(endTurn)
    .thenState({
      round: 1,
      turnOwner: 1,
      units: [{ equipped: 0 }, { items: [{ kind: "bow" }], equipped: null }, { owner: 1 }],
    })
    .when(place("archer", 3, 3))
    .thenRefused("deployment-over");
});

test("A7: a manual army has exactly one hero and up to seven units", () => {
  const field = manual().when(endTurn).thenRefused("no-hero");
  for (let x = 0; x < 6; x++) field.when(place("fighter", x, 0));
  field.when(place("fighter", 6, 0)).thenRefused("hero-needed");
  field
    .when(place("hero", 6, 0))
    .when(place("fighter", 7, 0))
    .thenRefused("army-full", "7");
  manual()
    .when(place("hero", 0, 0))
    .when(place("hero", 1, 0))
    .thenRefused("second-hero");
});

test("A7: each player has three grants, for units with room", () => {
  manual()
    .when(place("hero", 0, 0))
    .when(place("alpaca", 1, 0))
    .when(grant(0, "axe"))
    .when(grant(0, "axe"))
    .when(grant(0, "axe"))
    .thenRefused("no-room")
    .when(grant(1, "axe"))
    .when(grant(1, "axe"))
    .thenRefused("no-grants-left")
    .when(endTurn)
    .when(place("hero", 7, 7))
    .when(grant(2, "bow"))
    .thenState({ grants: 1 });
});

test("A7: on a large map a unit may be placed beyond the cells that are listed", () => {
  const field = manual({ size: 128 });
  expect(field.match.legal(0)).toHaveLength(64 * 9 * 2);
  field.when(place("hero", 100, 100)).thenState({ units: [{ x: 100, y: 100 }] });
});

test("A7: a player who resigns during deployment is passed over", () => {
  manual({ players: 3, order: [1, 2, 0] })
    .when(resign, 1)
    .when(place("hero", 0, 0))
    .when(endTurn)
    .when(place("hero", 7, 7), 2)
    .when(endTurn)
    .thenState({ round: 1, order: [2, 0], turnOwner: 2 });
});
