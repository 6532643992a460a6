import dig from "@turnlog/fixtures/dig";
import pig from "@turnlog/fixtures/pig";
import { playersOfRecord } from "@turnlog/presenter";
import { mctsBot } from "turnlog/bots";
import { alpacaEmblem, asteroids, goofspiel, kuhnPoker, ticTacToe } from "turnlog/games";
import { expect, test, vi } from "vitest";
import { loadPlayers } from "../src/play/players.ts";
import { keysOf } from "../src/terminal/keys.ts";
import { sitDown } from "./support/screens.ts";

test("people at one keyboard each see only their own card, with the screen hidden between them", async () => {
  const table = await sitDown(kuhnPoker, ["human"]);
  const cards = () => Array.from(table.text().matchAll(/│ ([JQK]) │/g), ([, card]) => card);
  for (const [seat, name] of ["First", "Second"].entries()) {
    expect(await table.press("b", ":")).toContain(`Pass the keyboard to ${name}`);
    expect(cards()).toEqual([]);
    await table.press("enter");
    expect(cards()).toEqual([table.match.state.cards[seat]]);
  }
  expect(await table.press("u")).toContain("Pass the keyboard to First");
});

test("sealed bids stay hidden until all are in, a bot's too", async () => {
  const table = await sitDown(goofspiel, ["human", "random", "human"], { players: 3 });
  await table.sees("Pass the keyboard to Spades");
  await table.press("enter", "right", "enter");
  const screen = await table.press("enter");
  expect(screen).toMatch(/as Clubs[\s\S]*Spades seals a bid\./);
  expect(screen).not.toMatch(/bid of|Bid \d/);
  await table.press("enter");
  expect(table.stored().step(3).events).toContainEqual({ type: "bidsOpened", bids: [2, expect.any(Number), 1] });
});

test("the screen is the same however many unseen steps a bot took", async () => {
  const screensAfter = async (digs) => {
    const digger =
      () =>
      ({ view }) => ({ type: view.holes[0] < digs ? "dig" : "done" });
    const table = await sitDown({ ...dig, bots: { digger } }, ["digger", "human"]);
    await table.sees(/it is your turn/);
    const screens = [table.text(), await table.enter("dig"), await table.press("u")];
    expect(table.stored().length).toBe(digs + 1);
    return screens;
  };
  const screens = await screensAfter(12);
  expect(screens).toEqual(await screensAfter(0));
  expect(screens[1]).toContain("step 2");
  expect(screens[2]).toContain("Undone: back at step 1.");
});

test("people at one keyboard each count only the steps that they see", async () => {
  const table = await sitDown(dig, ["human"]);
  await table.press("enter");
  await table.enter("dig");
  expect(await table.enter("dig")).toContain("step 2");
  expect(await table.enter("done")).toMatch(/step 1[\s\S]*Pass the keyboard/);
  const screen = await table.press("enter");
  expect(screen).toContain("step 1");
  expect(screen).not.toContain("(hidden)");
});

test("undo takes back the bot's answer too, and keys pressed while it thinks are kept", async () => {
  const table = await sitDown(ticTacToe);
  expect(await table.press("u")).toContain("nothing to undo");
  await table.press("4", "4");
  await table.sees(/× /);
  expect(table.stored().length).toBe(2);
  await table.press("u");
  expect(table.stored().length).toBe(0);
});

test("the record is closed when the match ends, and opened again by an undo", async () => {
  const table = await sitDown(ticTacToe, ["human"]);
  expect(await table.press(..."03142")).toContain("Game over. X wins.");
  expect(table.stored().ending.end).toBe("finished");
  await table.press("u", "8", "5");
  expect(table.stored()).toMatchObject({ length: 6, ending: { outcome: { winners: [1] } } });
});

test("the menu filters, takes JSON, and shows what is wrong with it at no cost", async () => {
  const table = await sitDown(pig, ["human"]);
  expect(await table.enter('{"type":"hold"}')).toContain("Roll before you hold.");
  expect(await table.enter("x")).toContain("That is not JSON");
  expect(await table.press("escape", "enter")).toMatch(/› roll[\s\S]* hold/);
  expect(await table.press("h", "o")).not.toContain("› roll");
  await table.press("enter");
  expect(table.match.steps.map(({ command }) => command.type)).toEqual(["roll", "hold"]);
});

test("a person can send an anytime command out of turn, but not for a bot", async () => {
  const table = await sitDown(alpacaEmblem, ["human", "human", "random"], { players: 3, order: [0, 1, 2] });
  expect(await table.enter(':{"player":2,"command":{"type":"resign"}}')).toContain("not a person's");
  await table.press("escape");
  await table.enter(':{"player":1,"command":{"type":"resign"}}');
  expect(table.match.steps).toMatchObject([{ player: 1, command: { type: "resign" } }]);
});

test("in real time, undo stops the clock and goes back past the idle ticks", async () => {
  const table = await sitDown(asteroids);
  await table.press("left", "space");
  await table.sees(/Tick ([4-9]|\d\d+)\//);
  expect(await table.press("u")).toMatch(/Tick 1\/[\s\S]*keys to start/);
  expect(table.stored().length).toBe(1);
});

test("a bot that fails forfeits, and the record says why", async () => {
  const table = await sitDown({ ...ticTacToe, bots: { broken: () => () => ({ type: "mark", cell: 4 }) } });
  await table.press("4");
  await table.sees(/Game over\. O left, because its bot failed\./);
  expect(table.stored().ending).toMatchObject({ end: "forfeit", player: 1 });
});

test("a bot that passes the deadline forfeits", async () => {
  const dreamer = () => () => new Promise(() => {});
  const table = await sitDown({ ...ticTacToe, bots: { dreamer } }, undefined, undefined, 1);
  await table.press("4");
  await table.sees(/Game over\. O ran out of time\./);
  expect(table.stored().ending).toMatchObject({ end: "forfeit", reason: expect.stringContaining("1 ms") });
});

test.each(["u", "q"])("%s ends the search of a bot that is thinking, and that is no forfeit", async (key) => {
  const seen = [];
  const endless = (start) => {
    const choose = mctsBot({ ...start, options: { ms: 1e9 } });
    return (turn) => {
      seen.push("began");
      return choose(turn).finally(() => seen.push("ended"));
    };
  };
  const table = await sitDown({ ...ticTacToe, bots: { endless } });
  await table.press("4");
  await vi.waitFor(() => expect(seen).toEqual(["began"]), { timeout: 60_000 });
  await table.press(key);
  await vi.waitFor(() => expect(seen).toEqual(["began", "ended"]), { timeout: 60_000 });
  expect(table.stored().ending?.end).toBe(key === "q" ? "stopped" : undefined);
});

test("a match of three goes on when a bot fails, and the log says who left", async () => {
  const broken = () => () => ({ type: "cheat" });
  const table = await sitDown({ ...goofspiel, bots: { broken } }, ["human", "broken", "random"], { players: 3 });
  await table.sees(/left, because[\s\S]*stands\s/);
  expect(table.stored()).toMatchObject({ departures: [{ player: 1, standIn: true }], ending: undefined });
});

test("seats are filled from --bots, and never with code that a record names", async () => {
  const names = async (specs, count) => (await loadPlayers(pig, specs, count)).names;
  expect(await names(undefined, 2)).toEqual(["human", "random"]);
  expect(await names(["greedy", "random"], 3)).toEqual(["human", "greedy", "random"]);
  await expect(names(["human", "random", "random"], 2)).rejects.toThrow("has 2 seats");
  expect(playersOfRecord(pig, ["mcts:iterations=5", "human", "exec:sh", "./bot.ts"])).toEqual([
    "mcts:iterations=5",
    "human",
    "random",
    "random",
  ]);
});

test("keys that arrive together are told apart", () => {
  expect(keysOf("g1 \r\u0003", {})).toEqual(["g", "1", "space", "enter", "ctrl+c"]);
  expect(keysOf("q", { meta: true })).toEqual(["escape", "q"]);
});
