import { createRandom, startMatch } from "turnlog";
import { alpacaEmblem as game } from "turnlog/games";
import { expect, test } from "vitest";
import { blue, endTurn, equip, move, red, resign, stage, trade, use } from "./stage.ts";

const scripted = (turn, player) => game.bots.scripted({ game, player, options: {} })(turn);
const random = (turn) => turn.random.pick(turn.legal);

/** Plays until the match ends, or `done` says so, and returns the commands. */
function play(match, bots, done = () => false) {
  const dice = createRandom("bots");
  const commands = [];
  while (!match.outcome && !done(commands)) {
    const [player] = match.active;
    commands.push(bots[player % bots.length]({ view: match.state, legal: match.legal(player), random: dice }, player));
    expect(match.play(player, commands.at(-1)).refusal).toBeUndefined();
    expect(commands.length).toBeLessThan(5000);
  }
  return commands;
}

const turnOf = ({ match }) => play(match, [scripted], (commands) => commands.at(-1)?.type === "endTurn");
const rooted = { movement: 0 };

test("it closes in and attacks", () => {
  expect(turnOf(stage([blue("fighter", 0, 0), red("alpaca", 7, 0)]))).toEqual([move(0, 5, 0), use(0, 1), endTurn]);
});

test("it picks the good matchup, and a killing blow before that", () => {
  const fighter = blue("fighter", 0, 0, rooted);
  expect(turnOf(stage([fighter, red("swordMaster", 1, 0), red("lightSorcerer", 0, 1)]))[0]).toEqual(use(0, 2));
  expect(turnOf(stage([fighter, red("swordMaster", 1, 0, { hp: 40 }), red("lightSorcerer", 0, 1)]))[0]).toEqual(
    use(0, 1),
  );
});

test("it heals the wounded", () => {
  const field = stage([blue("cleric", 0, 0), blue("alpaca", 4, 0, { hp: 50, ...rooted }), red("alpaca", 7, 7)]);
  expect(turnOf(field)).toContainEqual(use(0, 1));
});

test("it takes a wounded hero out of reach", () => {
  const field = stage([blue("hero", 4, 4, { hp: 50 }), red("fighter", 7, 7)]);
  turnOf(field);
  const { x, y } = field.state.units[0];
  expect(7 - x + (7 - y)).toBeGreaterThan(5 + 2);
});

test("it brings a sorcerer the better book, which then equips it", () => {
  const porter = blue("alpaca", 0, 4, { items: ["axe", "darkness"] });
  const field = stage([porter, blue("lightSorcerer", 0, 0, rooted), red("animaSorcerer", 3, 0)]);
  expect(turnOf(field).slice(0, 4)).toEqual([move(0, 0, 1), trade(0, 1, 1), equip(1, 1), use(1, 2)]);
});

test("it beats random from either seat", () => {
  for (let seed = 0; seed < 10; seed++) {
    const match = startMatch(game, { seed: String(seed) });
    play(match, seed % 2 === 0 ? [scripted, random] : [random, scripted]);
    expect(match.outcome.winners).toEqual([seed % 2]);
  }
});

test("two of them fight until a hero falls", () => {
  for (let seed = 0; seed < 5; seed++) {
    const match = startMatch(game, { seed: String(seed) });
    play(match, [scripted]);
    expect(match.state.remaining).toHaveLength(1);
  }
});

test.each([...game.setups, { size: 64 }])("it plays only legal commands, to the end, in setup %#", (setup) => {
  const match = startMatch(game, { seed: "setups", setup });
  play(match, [scripted, scripted, random]);
  expect(match.outcome.winners.length).toBeGreaterThan(0);
});

test("evaluate rises with a good blow, and puts a win above any lead", () => {
  const field = stage([blue("fighter", 0, 0), blue("hero", 0, 1), red("hero", 1, 0)]);
  const before = game.evaluate(field.state, 0);
  const after = game.evaluate(field.when(use(0, 2)).state, 0);
  expect(before).toBeGreaterThan(0.5);
  expect(after).toBeGreaterThan(before);
  expect(after).toBeLessThan(1);
  expect(game.evaluate(field.state, 1)).toBeCloseTo(1 - after);
  field.when(resign, 0);
  expect([0, 1].map((player) => game.evaluate(field.state, player))).toEqual([0, 1]);
});
