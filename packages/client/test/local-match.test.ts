import dig from "@turnlog/fixtures/dig";
import { playLocally } from "turnlog/client";
import { kuhnPoker, ticTacToe } from "turnlog/games";
import { expect, test } from "vitest";

const mark = (cell) => ({ type: "mark", cell });
const firstFree =
  () =>
  ({ legal }) =>
    legal[0];
const myTurn = ({ legal, outcome }) => legal.length > 0 || outcome;

function saved() {
  const items = new Map();
  return {
    key: "match",
    storage: { getItem: (key) => items.get(key) ?? null, setItem: (key, text) => items.set(key, text) },
  };
}

test("a person plays a bot to the end, and sees only their own seat", async () => {
  const client = playLocally(kuhnPoker, { seed: "1", bots: ["mcts:iterations=20", null] });
  expect(client.snapshot).toMatchObject({ connection: "open", player: 1, view: { cards: [null, expect.any(String)] } });
  while (!(await client.until(myTurn)).outcome) await client.play(client.snapshot.legal[0]);
  expect(client.snapshot.result).toContain("wins");
  expect(client.snapshot.sentences).toHaveLength(client.snapshot.step);
});

test("undo takes back the person's step and the bot's answer, from the log too", async () => {
  const client = playLocally(ticTacToe, { bots: [null, firstFree] });
  expect(client.undo()).toBe(false);
  for (const cell of [4, 8]) {
    await client.play(mark(cell));
    await client.until(myTurn);
  }
  expect(await client.play(mark(4))).toMatchObject({ ok: false, step: 4 });
  expect(client.undo()).toBe(true);
  await client.play(mark(1));
  expect((await client.until(myTurn)).events.map(({ cell }) => cell)).toEqual([4, 0, 1, 2]);
});

test("a saved match goes on under changed rules, and one that cannot is not lost in silence", async () => {
  const save = saved();
  await playLocally(ticTacToe, { save }).play(mark(4));
  const reworded = playLocally({ ...ticTacToe, describe: () => "Changed." }, { save });
  expect(reworded.snapshot).toMatchObject({ step: 1, sentences: [{ events: ["Changed."] }] });
  const other = playLocally(kuhnPoker, { save });
  expect(other.snapshot).toMatchObject({ step: 0, error: { message: expect.stringContaining("cannot go on") } });
  expect(playLocally(ticTacToe, { save }).snapshot.step).toBe(1);
});

test("a bot that fails forfeits, and one that does not exist is refused", async () => {
  const client = playLocally(ticTacToe, { bots: [() => () => mark(99), null] });
  expect(await client.until(({ error }) => error)).toMatchObject({ forfeited: 0, outcome: { winners: [1] } });
  expect((await client.play(mark(0))).refusal.code).toBe("game-over");
  expect(() => playLocally(ticTacToe, { bots: [null, "mtcs"] })).toThrow('Did you mean "mcts"?');
  expect(() => playLocally(ticTacToe, { bots: [null] })).toThrow("2 seats");
});

test("a step that the player does not see is not counted, told or logged", async () => {
  let digs = 0;
  const digger = () => () => ({ type: digs++ < 3 ? "dig" : "done" });
  const client = playLocally(dig, { bots: [digger, null] });
  let updates = 0;
  client.subscribe(({ revision }) => (updates = Math.max(updates, revision)));
  const { step, sentences } = await client.until(({ legal }) => legal.length > 0);
  expect([digs, updates, step, sentences]).toMatchObject([4, 1, 1, [{ step: 1, player: 0 }]]);
  expect(await client.resign()).toEqual({ ok: true, revision: 2, step: 1 });
  client.close();
});

test("a saved match stays over after a forfeit, and goes on once that is taken back", async () => {
  const save = saved();
  const client = playLocally(ticTacToe, { save });
  await client.play(mark(4));
  await client.resign();
  const reloaded = playLocally(ticTacToe, { save });
  expect(reloaded.snapshot).toMatchObject({ step: 1, forfeited: 0, outcome: { winners: [1] } });
  expect((await reloaded.resign()).refusal.code).toBe("game-over");
  reloaded.undo();
  expect(playLocally(ticTacToe, { save }).snapshot).toMatchObject({ step: 0, outcome: null });
});
