import { startMatch } from "turnlog";
import { alpacaEmblem, kuhnPoker, ticTacToe } from "turnlog/games";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { matchingEntries, menuFor, parseTyped } from "../src/play/menu.ts";
import { PlayController } from "../src/play/play-controller.ts";
import { fillSeats, playersOfRecord } from "../src/play/players.ts";
import { screen } from "./support.ts";

const firstLegal =
  () =>
  ({ legal }) =>
    legal[0];

function sitDown(game, seats) {
  const match = startMatch(game, { seed: "1" });
  const recorder = { match, file: "match.jsonl", close: vi.fn() };
  const reopen = vi.fn(() => recorder);
  const { host, notices, said } = screen();
  const play = new PlayController(
    { recorder, reopen, players: { names: match.names, seats, close: async () => {} } },
    "all",
    host,
    notices,
  );
  onTestFinished(() => play.close());
  const playFirst = () => play.send(play.player, match.legal(play.player)[0]);
  return { play, match, recorder, reopen, said, playFirst };
}

describe("a match being played", () => {
  test("a bot answers a person's move, and an undo takes both back", async () => {
    const { play, match, said, playFirst } = sitDown(ticTacToe, [undefined, firstLegal]);
    expect(playFirst()).toBe(true);
    await vi.waitFor(() => expect([match.stepCount, play.player]).toEqual([2, 0]), 10_000);
    play.undo();
    expect([match.stepCount, play.pacer.shown, said]).toEqual([0, 0, ["Undone: back at step 0."]]);
  });

  test("after a forfeit, the scene no longer says whose turn it is", () => {
    const { play } = sitDown(ticTacToe, [undefined, undefined]);
    expect(play.scene().status).toContain("X");
    play.table.leave({ player: 0, cause: "timeout" });
    expect(play.scene()).toMatchObject({ status: undefined, grid: { width: 3 } });
  });

  test("a refused command is explained, and changes nothing", () => {
    const { play, match, said, playFirst } = sitDown(ticTacToe, [undefined, undefined]);
    playFirst();
    const { command } = match.step(1);
    expect(play.send(1, command)).toBe(false);
    expect([match.stepCount, said]).toEqual([1, [match.refusal(1, command).message]]);
  });

  test("the record is closed at the end, and opened again by an undo", () => {
    const { play, match, recorder, reopen, playFirst } = sitDown(ticTacToe, [undefined, undefined]);
    while (!match.outcome) playFirst();
    expect([recorder.close.mock.calls.length, reopen.mock.calls.length, play.player]).toEqual([1, 0, undefined]);
    play.undo();
    expect([reopen.mock.calls.length, match.outcome]).toEqual([1, undefined]);
  });

  test("where there are secrets, a person plays and sees their cards only after taking the keyboard", () => {
    const { play, playFirst } = sitDown(kuhnPoker, [undefined, undefined]);
    const { hotSeat } = play;
    expect([hotSeat.awaited, hotSeat.viewer, play.player]).toEqual([0, "public", undefined]);
    hotSeat.passTo(0);
    expect([hotSeat.awaited, hotSeat.viewer, play.player]).toEqual([undefined, 0, 0]);
    playFirst();
    expect([hotSeat.awaited, hotSeat.viewer, play.player]).toEqual([1, 0, undefined]);
    play.undo();
    expect([hotSeat.awaited, hotSeat.viewer]).toEqual([0, "public"]);
  });
});

describe("the menu of commands", () => {
  const match = startMatch(alpacaEmblem, { seed: "1" });
  const [player] = match.active;

  test("it lists what is legal, and out of turn what may be sent at any time", () => {
    const commandsOf = (seat) => menuFor(match, seat).map(({ command }) => command);
    expect(commandsOf(player)).toEqual([...match.legal(player), { type: "resign" }]);
    expect(commandsOf(1 - player)).toEqual([{ type: "resign" }]);
  });

  test("typing keeps the entries with every word, and puts the exact phrase first", () => {
    const entries = ["Hero, then move", "Move Hero", "Move Archer"].map((label) => ({
      label,
      command: { type: "go" },
    }));
    expect(matchingEntries(entries, " MOVE hero").map(({ label }) => label)).toEqual(["Move Hero", "Hero, then move"]);
  });

  test.each([
    ['{"type":"pass"}', { player: 0, command: { type: "pass" } }],
    ['{"player":1,"command":{"type":"pass"}}', { player: 1, command: { type: "pass" } }],
    ["{}", { problem: 'A command is an object with a "type".' }],
    ["{type", { problem: expect.stringContaining("That is not JSON") }],
  ])("%s may be typed", (typed, picked) => {
    expect(parseTyped(typed, 0)).toEqual(picked);
  });
});

describe("who sits where", () => {
  test.each([
    [["mcts"], ["human", "mcts", "mcts"]],
    [
      ["mcts", "random"],
      ["human", "mcts", "random"],
    ],
    [
      ["mcts", "human", "random"],
      ["mcts", "human", "random"],
    ],
  ])("%j fills three seats", (named, seats) => {
    expect(fillSeats(ticTacToe, named, 3)).toEqual(seats);
  });

  test("too many players are refused", () => {
    expect(() => fillSeats(ticTacToe, ["a", "b", "c"], 2)).toThrow("This match has 2 seats, but 3 players were named");
  });

  test("a record cannot have a program or a file run by naming it as a player", () => {
    expect(playersOfRecord(alpacaEmblem, ["human", "exec:./bot", "./bot.ts", "mcts"])).toEqual([
      "human",
      "scripted",
      "scripted",
      "mcts",
    ]);
  });
});
