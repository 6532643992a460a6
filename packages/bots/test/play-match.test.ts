import { InputError, RuleError, startMatch } from "turnlog";
import { errorEnding, greedyBot, playMatch, randomBot } from "turnlog/bots";
import { connectFour, goofspiel, kuhnPoker, ticTacToe } from "turnlog/games";
import { formatRecord } from "turnlog/record";
import { describe, expect, test } from "vitest";
import { always, highestNumber } from "./support/games.ts";

/** A bot that plays the first legal command and notes what it is given. */
function spy() {
  const seen = { starts: 0, turns: [] };
  const bot = () => {
    seen.starts++;
    return (turn) => {
      seen.turns.push(turn);
      return turn.legal[0];
    };
  };
  return { bot, seen };
}

test("the same seed gives the same match, and a fork plays on alike", async () => {
  const whole = startMatch(goofspiel, { seed: "7" });
  expect(await playMatch(whole, [randomBot, randomBot])).toEqual({ end: "finished", outcome: whole.outcome });
  const part = startMatch(goofspiel, { seed: "7" });
  expect(await playMatch(part, [randomBot, randomBot], { maxSteps: 5 })).toEqual({ end: "stopped" });
  expect(part.stepCount).toBe(5);
  const fork = part.fork();
  await playMatch(fork, [randomBot, randomBot]);
  expect(fork.steps).toEqual(whole.steps);
});

test("a bot is given each event once, as its seat may see it", async () => {
  const { bot, seen } = spy();
  const match = startMatch(goofspiel, { seed: "1" });
  await playMatch(match, [randomBot, bot]);
  const events = seen.turns.flatMap((turn) => turn.events);
  expect(events[0]).toEqual({ type: "bidSealed", player: 0 });
  expect(events).toEqual(match.events(1).slice(0, -match.steps.at(-1).events.length));
  expect(seen.turns[0].view.bids).toEqual(["sealed", null]);
});

test("a person's seat stops the loop; bots remember until an undo", async () => {
  const { bot, seen } = spy();
  const match = startMatch(ticTacToe);
  expect(await playMatch(match, [bot, undefined])).toEqual({ end: "stopped" });
  match.play(1, { type: "mark", cell: 8 });
  await playMatch(match, [bot, undefined]);
  expect([match.stepCount, seen.starts]).toEqual([3, 1]);
  match.undo();
  await playMatch(match, [bot, undefined]);
  expect(seen.starts).toBe(2);
  expect(seen.turns.at(-1).events).toHaveLength(2);
});

test("seats that are always active take turns", async () => {
  const endless = { ...highestNumber, active: () => [0, 1, 2], outcome: () => undefined };
  const match = startMatch(endless, { setup: { players: 3 } });
  await playMatch(match, [randomBot, randomBot, randomBot], { maxSteps: 5 });
  expect(match.steps.map(({ player }) => player)).toEqual([0, 1, 2, 0, 1]);
});

test("an answer to a position that was taken back is not played", async () => {
  const match = startMatch(ticTacToe);
  match.play(0, { type: "mark", cell: 0 });
  const slow = () => async (turn) => {
    match.undo();
    return turn.legal[0];
  };
  expect(await playMatch(match, [undefined, slow])).toEqual({ end: "stopped" });
  expect(match.stepCount).toBe(0);
});

test("a signal stops an endless match, and a bot that never answers", async () => {
  const endless = startMatch({ ...highestNumber, active: () => [0], outcome: () => undefined });
  const mute = () => () => new Promise(() => {});
  for (const bot of [randomBot, mute]) {
    expect(await playMatch(endless, [bot, bot], { signal: AbortSignal.timeout(10) })).toEqual({ end: "stopped" });
  }
});

describe("a bot of one of two sides forfeits if it", () => {
  const fail = () => {
    throw new RangeError("oops");
  };
  test.each([
    ["throws at the start", fail, "It threw RangeError: oops"],
    ["throws on its turn", () => fail, "It threw RangeError: oops"],
    ["rejects", () => async () => fail(), "It threw RangeError: oops"],
    ["returns nothing", () => () => {}, "It sent nothing"],
    ["sends an unknown command", () => () => ({ type: "cheat" }), "invalid-command"],
    ["sends what is not JSON", () => () => ({ type: "name", number: 1n }), "not plain JSON"],
    ["misses the deadline", () => () => new Promise(() => {}), "did not answer within 5 ms"],
  ])("%s", async (_, bot, reason) => {
    const match = startMatch(highestNumber, { setup: { players: 2 } });
    const ending = await playMatch(match, [always(0), bot], { deadlineMs: 5 });
    expect(ending).toMatchObject({ end: "forfeit", player: 1, outcome: { winners: [0] } });
    expect(ending.reason).toContain(reason);
    expect(formatRecord(match, ending)).toContain('"end":"forfeit"');
  });
});

describe("a fault in the rules is no forfeit", () => {
  const broken = {
    ...connectFour,
    resolve() {
      throw new Error("no gravity");
    },
  };

  test("it rejects, and gives the record its closing line", async () => {
    const error = await playMatch(startMatch(broken), [always(0), always(0)]).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(RuleError);
    expect(errorEnding(error)).toEqual({
      end: "error",
      reason: "no gravity",
      player: 0,
      command: { type: "drop", column: 0 },
    });
  });

  test("even when only a search ran into it", async () => {
    await expect(playMatch(startMatch(broken), [greedyBot, greedyBot])).rejects.toThrow(
      /rules of .*search.*no gravity/,
    );
  });

  test("nor is a seat with nothing to play", async () => {
    const stuck = startMatch({ ...connectFour, legal: () => [] });
    await expect(playMatch(stuck, [randomBot, randomBot])).rejects.toThrow(/seat 0 is active with no legal command/);
  });
});

test("the wrong number of bots is refused, and so is what is no bot", async () => {
  await expect(playMatch(startMatch(kuhnPoker), [randomBot, "random"])).rejects.toThrow("Seat 1 has no bot");
  await expect(playMatch(startMatch(kuhnPoker), [randomBot])).rejects.toThrow(InputError);
});
