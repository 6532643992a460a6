import { given } from "turnlog/check";
import { titanDefense } from "turnlog/games";
import { expect, test } from "vitest";
import { build, endTurn, staged, titan, tower, upgrade } from "./stage.ts";

const seeded = (count, setup) =>
  Array.from({ length: count }, (_, seed) => given(titanDefense, setup, { seed: `${seed}` }));
const firstTitans = (setup) => seeded(300, setup).flatMap((game) => game.when(endTurn).state.titans);
const range = (numbers) => [Math.min(...numbers), Math.max(...numbers)];
const eventsOf = (game, type) => game.match.events("all").filter((event) => event.type === type);

test("T1: towers stand anywhere in rows 0 and 3 of twelve columns, and nowhere else", () => {
  const game = given(titanDefense);
  expect(game.match.legal(0).filter(({ kind }) => kind === "arrow")).toHaveLength(24);
  game.when(build("arrow", 0, 0)).when(build("arrow", 11, 3));
  game.when(build("arrow", 4, 1)).thenRefused("in-lane", "(4, 1)");
  game.when(build("arrow", 12, 0)).thenRefused("off-board", "(11, 3)");
  game.when(upgrade(0, -1)).thenRefused("off-board");
});

test("T2: the game starts in phase 1 with 400 life and 400 money", () => {
  given(titanDefense).thenState({ phase: 1, life: 400, money: 400, towers: [], titans: [] });
});

test("T3: purchases take no time, and need the money", () => {
  const game = given(titanDefense, { money: 149 });
  game
    .when(build("arrow", 1, 0))
    .when(build("arrow", 2, 0))
    .thenState({ money: 9, round: 0, titans: [] });
  game.when(build("cannon", 3, 0)).thenRefused("insufficient-funds", "costs 90, and you have 9");
  game.when(upgrade(1, 0)).thenRefused("insufficient-funds", "costs 10, and you have 9");
  game.when(endTurn).thenState({ round: 1 });
});

test.each([
  ["arrow", [70, 10, 15], [25, 30, 35]],
  ["cannon", [90, 10, 15], [15, 20, 25]],
])("T4: the %s tower costs %j and deals %j", (kind, prices, damages) => {
  const game = given(titanDefense);
  [build(kind, 5, 0), upgrade(5, 0), upgrade(5, 0)].forEach((command, index) => {
    const money = game.state.money - prices[index];
    game.when(command).thenState({ money, towers: [{ level: index + 1 }] });
    const trial = staged({ towers: game.state.towers, titans: [titan(4, 1)] });
    trial.when(endTurn).thenState({ titans: [{ hp: 100 - damages[index] }] });
  });
});

test("T4: a tower needs an empty site, and stops at level 3", () => {
  const game = staged({ towers: [tower("cannon", 5, 0, 3)] });
  game.when(build("arrow", 5, 0)).thenRefused("site-taken", "level 3 cannon");
  game.when(upgrade(5, 0)).thenRefused("max-level");
  game.when(upgrade(6, 0)).thenRefused("no-tower", "(6, 0)");
});

test.each([
  [0, 1, 2],
  [3, 2, 1],
])("T5: an arrow tower in row %i aims ahead, beside, across and behind, in that order", (row, near, far) => {
  const inOrder = [titan(5, near), titan(4, near), titan(4, far), titan(3, near)];
  for (let first = 0; first < inOrder.length; first++) {
    const titans = inOrder.slice(first).reverse();
    const game = staged({ towers: [tower("arrow", 5, row)], titans }).when(endTurn);
    game.thenState({ titans: titans.map((each) => ({ hp: each === inOrder[first] ? 75 : 100 })) });
  }
});

test("T5: a cannon hits its three cells of the near lane, the city's included", () => {
  const titans = [titan(10, 2, 15), titan(9, 2), titan(9, 1), titan(8, 2), titan(7, 2)];
  const game = staged({ towers: [tower("cannon", 10, 3)], titans }).when(endTurn);
  game.thenState({ life: 400, titans: [{ hp: 85 }, { hp: 100 }, { hp: 85 }, { hp: 100 }] });
});

test("T6: a phase has 11 to 15 titans, whose numbers grow with it", () => {
  expect(range(seeded(100).map((game) => game.state.waiting))).toEqual([11, 15]);
  const titans = firstTitans({ phase: 4 });
  expect(range(titans.map(({ hp }) => hp))).toEqual([161, 260]);
  for (const each of titans) expect(each).toMatchObject({ kind: "normal", damage: 16, reward: 21 });
});

test("T7: every titan advances one column", () => {
  staged({ titans: [titan(6, 2), titan(0, 1)] })
    .when(endTurn)
    .thenState({
      titans: [
        { x: 7, y: 2 },
        { x: 1, y: 1 },
      ],
    });
});

test("T8: a pair spawns at once, then half of the time, and always after a pause", () => {
  const games = seeded(200).map((game) =>
    game.when(endTurn).thenState({
      titans: [
        { x: 0, y: 1 },
        { x: 0, y: 2 },
      ],
    }),
  );
  const paused = games.filter((game) => game.when(endTurn).state.titans.length === 2);
  expect(Math.abs(paused.length - 100)).toBeLessThan(3.5 * Math.sqrt(200 / 4));
  for (const game of paused) expect(game.when(endTurn).state.titans).toHaveLength(4);
});

test("T8: a last single titan takes either lane", () => {
  const lanes = seeded(20, { waiting: 1 }).map(
    (game) => game.when(endTurn).thenState({ titans: [{ x: 0 }] }).state.titans[0].y,
  );
  expect(range(lanes)).toEqual([1, 2]);
});

test("T9: towers fire in build order, so a later arrow passes over a titan already dead", () => {
  const [arrow, cannon] = [tower("arrow", 5, 0), tower("cannon", 7, 0)];
  const titans = [titan(5, 1, 10), titan(4, 1)];
  staged({ towers: [cannon, arrow], titans })
    .when(endTurn)
    .thenState({ titans: [{ hp: 75 }] });
  staged({ towers: [arrow, cannon], titans })
    .when(endTurn)
    .thenState({ titans: [{ hp: 100 }] });
});

test("T10: a dead titan pays even at the city, and a living one damages it", () => {
  const game = staged({ towers: [tower("arrow", 10, 0)], titans: [titan(10, 1, 25), titan(10, 2), titan(0, 1)] });
  game.when(endTurn).thenState({ money: 415, life: 390, titans: [{ x: 1 }] });
});

test("T11: the game is lost once the whole round is settled, even by the last titans", () => {
  const game = staged({ life: 5, phase: 10, titans: [titan(10, 1), titan(10, 2)] });
  game.when(endTurn).thenOutcome({ winners: [], scores: [-15] });
  game.when(endTurn).thenRefused("game-over");
  staged({ life: 10, titans: [titan(10, 1)] })
    .when(endTurn)
    .thenOutcome({ winners: [] })
    .thenState({ phase: 1, money: 400 });
});

test("T12: clearing a phase pays 20 and begins the next, with a certain spawn", () => {
  const game = staged({ titans: [titan(10, 1)] }).when(endTurn);
  game.thenState({ phase: 2, money: 420 }).thenOutcome(undefined);
  game.when(endTurn).thenState({ titans: [{ damage: 12 }, { damage: 12 }] });
});

test("T12: clearing phase 10 wins, with no bonus, and scores the life left", () => {
  staged({ phase: 10, titans: [titan(10, 1)] })
    .when(endTurn)
    .thenState({ money: 400 })
    .thenOutcome({ winners: [0], scores: [390] });
});

test.each([
  [2, ["normal"]],
  [3, ["armoured", "normal"]],
  [4, ["armoured", "normal"]],
  [5, ["armoured", "normal", "regenerating"]],
  [6, ["armoured", "normal", "regenerating"]],
])("T13: phase %i of the extended game has %j", (phase, kinds) => {
  expect(new Set(firstTitans({ variant: "extended", phase }).map(({ kind }) => kind))).toEqual(new Set(kinds));
});

test.each([
  ["normal", 3 / 6, 281, 380, 22, 27],
  ["armoured", 1 / 6, 281, 380, 22, 32],
  ["regenerating", 1 / 6, 281, 380, 22, 32],
  ["brute", 1 / 6, 421, 570, 44, 37],
])("T13: the share and numbers of %s titans in phase 7", (kind, share, minHp, maxHp, damage, reward) => {
  const all = firstTitans({ variant: "extended", phase: 7 });
  const titans = all.filter((each) => each.kind === kind);
  expect(Math.abs(titans.length / all.length - share)).toBeLessThan(
    3.5 * Math.sqrt((share * (1 - share)) / all.length),
  );
  expect(
    titans.filter((each) => each.hp < minHp || each.hp > maxHp || each.damage !== damage || each.reward !== reward),
  ).toEqual([]);
});

test("T13: armour takes 10 off each hit", () => {
  const game = staged({
    towers: [tower("arrow", 5, 0), tower("cannon", 6, 0)],
    titans: [titan(4, 1, 100, { kind: "armoured" })],
  });
  game.when(endTurn).thenState({ titans: [{ hp: 80 }] });
});

test("T13: a regenerating titan heals 20 as it moves, up to its maximum", () => {
  const game = staged({ titans: [titan(0, 1, 75, { kind: "regenerating" })] });
  game.when(endTurn).thenState({ titans: [{ hp: 95 }] });
  game.when(endTurn).thenState({ titans: [{ hp: 100 }] });
});

test("T14: the boss spawns once, in either lane, the round after the last titan of phase 10", () => {
  const games = seeded(20, { variant: "extended", phase: 10, waiting: 1 });
  for (const game of games) {
    game.when(endTurn).thenState({ waiting: 0, titans: [{}] });
    game.when(endTurn).thenState({ titans: [{}, { kind: "boss", x: 0, hp: 1100, damage: 400, reward: 0 }] });
    expect(eventsOf(game.when(endTurn), "bossSpawned")).toHaveLength(1);
  }
  expect(range(games.map((game) => game.state.titans[1].y))).toEqual([1, 2]);
});

test("T14: an empty board is no win while the boss is yet to come", () => {
  const game = staged({ variant: "extended", phase: 10 });
  game
    .when(endTurn)
    .thenOutcome(undefined)
    .thenState({ titans: [{ kind: "boss" }] });
  staged({ variant: "extended", phase: 9 }).when(endTurn).thenState({ phase: 10, bossWaiting: true });
});

test.each([
  [{ money: -1 }, "money"],
  [{ life: 0 }, "life"],
  [{ phase: 11 }, "phase"],
  [{ variant: "hard" }, "variant"],
  [{ towers: [tower("arrow", 3, 1)] }, /towers\[0\]\.y.*row 0 or 3/],
  [{ towers: [tower("arrow", 3, 0, 4)] }, "towers[0].level"],
  [{ towers: [tower("arrow", 3, 0), tower("cannon", 3, 0)] }, /towers\[1\].*\(3, 0\) is already taken/],
  [{ titans: [titan(3, 0)] }, /titans\[0\]\.y.*row 1 or 2/],
  [{ titans: [titan(11, 1)] }, "titans[0].x"],
  [{ titans: [titan(3, 1, 101)] }, /titans\[0\]\.hp.*maxHp/],
  [{ titans: [titan(3, 1), titan(3, 1)] }, "titans[1]"],
])("the setup %j is refused, naming the field", (setup, field) => {
  expect(() => given(titanDefense, setup)).toThrow(field);
});

test("a setup's titan has its phase's numbers unless it is given others", () => {
  staged({ phase: 3, titans: [{ x: 0, y: 1, hp: 50 }] }).thenState({ titans: [{ maxHp: 50, damage: 14, reward: 19 }] });
});
