import { SOUND_GAMES } from "@turnlog/fixtures/sound-games";
import { toy } from "@turnlog/fixtures/toy";
import { RuleError, startMatch } from "turnlog";
import { mctsBot, plannerBot, playMatch, randomBot, rolloutBot, runArena, withOptions } from "turnlog/bots";
import { connectFour, ticTacToe } from "turnlog/games";
import { describe, expect, test } from "vitest";
import { always } from "./support/games.ts";

const IMPROVERS = {
  rollout: (base, options) => withOptions(rolloutBot(base), { playouts: 12, ...options }),
  planner: (base, options) => withOptions(plannerBot(base), { mutations: 12, replies: 12, ...options }),
};

describe.each(Object.entries(IMPROVERS))("%s", (name, improve) => {
  test("beats its base, and notes why", async () => {
    const bots = { improved: improve(always(0), name === "rollout" ? { playouts: 60 } : {}), base: always(0) };
    expect((await runArena(connectFour, { bots, games: 4, seed: "1" })).bots[0].wins).toBe(4);
    const match = startMatch(connectFour, { seed: "1" });
    await playMatch(match, [bots.improved, undefined]);
    const { command, note } = match.step(1);
    expect(note.candidates[0]).toEqual({ command, value: note.value, visits: expect.any(Number) });
  });

  test("plays odd games, on bases that wait, search and change what they are given", async () => {
    for (const { game, setup } of Object.values(SOUND_GAMES).filter(({ game }) => !game.view || game.imagine)) {
      const match = startMatch(game, { seed: "1", setup });
      const bot = improve(Object.values(game.bots ?? {})[0] ?? randomBot);
      expect((await playMatch(match, Array(match.players).fill(bot), { maxSteps: 4 })).reason).toBeUndefined();
    }
  });

  test("gives a base that remembers every event once", async () => {
    const counting = () => {
      let marks = 0;
      return ({ events, legal }) => {
        marks += events.length;
        if (marks + legal.length !== 9) throw new Error(`It has heard of ${marks} marks.`);
        return legal[0];
      };
    };
    expect((await playMatch(startMatch(ticTacToe), [randomBot, improve(counting)])).reason).toBeUndefined();
  });

  test.each([
    [() => () => ({ type: "drop", column: 9 }), /its base sent {"type":"drop","column":9}, which was refused/],
    [() => () => undefined, /its base sent nothing/],
    [() => () => Promise.reject(new Error("no idea")), /its base threw: no idea/],
  ])("forfeits if its base fails (%#)", async (base, reason) => {
    const ending = await playMatch(startMatch(connectFour), [improve(base), randomBot]);
    expect(ending).toMatchObject({ end: "forfeit", player: 0, reason: expect.stringMatching(reason) });
  });

  test("does not take the blame for a rule that throws", async () => {
    const broken = { ...connectFour, outcome: (state) => (state.discs > 3 ? null.x : undefined) };
    await expect(playMatch(startMatch(broken), [improve(randomBot), randomBot])).rejects.toThrow(RuleError);
  });

  test("a budget in time ends a search that its base would not", async () => {
    const match = startMatch(connectFour);
    await playMatch(match, [improve(withOptions(mctsBot, { iterations: 1e12 }), { ms: 30 }), undefined]);
    expect(match.stepCount).toBe(1);
  });
});

/** One turn: each command is a key, `open` needs three in order, and `stop` scores. */
const lock = (members) =>
  toy({
    start: () => ({ keys: "", score: undefined }),
    legal: ({ keys }) => ["stop", ...(keys.length < 3 ? ["a", "b"] : [])].map((type) => ({ type })),
    refuse: ({ keys }, { type }) =>
      type !== "stop" && keys.length === 3 ? { code: "full", message: "Full." } : undefined,
    reduce: (state, { type: _, ...facts }) => void Object.assign(state, facts),
    outcome: ({ score }) => (score === undefined ? undefined : { winners: [], scores: [score] }),
    ...members,
  });

test("planner finds a run of commands of which none pays alone", async () => {
  const game = lock({
    resolve: ({ state: { keys }, emit }, { type }) =>
      emit(type === "stop" ? { type, score: keys === "bab" ? 1 : 0 } : { type: "turned", keys: keys + type }),
  });
  expect((await playMatch(startMatch(game, { seed: "1" }), [plannerBot(always(0))])).outcome.scores).toEqual([1]);
});

test.each(Object.entries({ rollout: rolloutBot, planner: plannerBot }))(
  "%s seldom leaves its base for a gamble that was lucky in a few worlds",
  async (_, improve) => {
    const game = lock({
      resolve: ({ random, emit }, { type }) =>
        emit({ type, score: type === "stop" ? 6 : random.int(1, 3) === 1 ? 10 : 0 }),
    });
    let gambles = 0;
    for (let seed = 0; seed < 40; seed++) {
      const { outcome } = await playMatch(startMatch(game, { seed: String(seed) }), [improve(always(0))]);
      if (outcome.scores[0] !== 6) gambles++;
    }
    expect(gambles).toBeLessThan(2);
  },
);
