import pig from "@turnlog/fixtures/pig";
import { SOUND_GAMES } from "@turnlog/fixtures/sound-games";
import { resumeMatch, startMatch, startSimulation } from "turnlog";
import { mctsBot, playMatch, randomBot, withOptions } from "turnlog/bots";
import { builtInGames } from "turnlog/games";
import { formatRecord, openTimeline, verify } from "turnlog/record";
import { createServer } from "turnlog/server";
import { describe, expect, onTestFinished, test } from "vitest";

// One match of every game goes through every tool, and all must agree on it.

const MAX_STEPS = 150;
const seed = "conformance";
const CASES = [
  ...[...builtInGames, pig].map((game) => ({ title: game.name, game })),
  ...Object.entries(SOUND_GAMES).map(([title, sound]) => ({ title, ...sound })),
];

const throughJson = (value) => JSON.parse(JSON.stringify(value));
const sent = ({ command, input }) => input ?? command;
const timelineOf = (match) => openTimeline(match.game, { file: "match", content: formatRecord(match) });

describe.each(CASES)("$title", ({ game, setup }) => {
  async function playedBy(bot, maxSteps = MAX_STEPS) {
    const match = startMatch(game, { seed, setup });
    const states = [match.state];
    match.subscribe(() => states.push(match.state));
    const { end } = await playMatch(match, Array(match.players).fill(bot), { maxSteps });
    expect(end).toBe(match.outcome ? "finished" : "stopped");
    expect(match.stepCount).toBeGreaterThan(0);
    return { match, states };
  }

  test("a Simulation, and a Match whose state nobody reads, go as playMatch did", async () => {
    const { match, states } = await playedBy(randomBot);
    const [simulation, unread] = [startSimulation(game, { seed, setup }), startMatch(game, { seed, setup })];
    for (const step of match.steps) {
      const quick = simulation.clone();
      quick.apply(step.player, sent(step));
      expect(simulation.play(step.player, sent(step))).toEqual(step.events);
      expect([simulation.state, quick.state]).toEqual([states[step.step], states[step.step]]);
      expect(unread.play(step.player, sent(step)).step).toEqual(step);
    }
    expect(simulation.view(0)).toEqual(match.view(0));
    expect([simulation.outcome, simulation.active]).toEqual([match.outcome, match.active]);
    expect(states.map((_, step) => unread.stateAt(step))).toEqual(states);
  });

  test("its record has the same states, verifies, and is written again byte for byte", async () => {
    const { match, states } = await playedBy(randomBot);
    const timeline = timelineOf(match);
    expect(states.map((_, step) => timeline.stateAt(step))).toEqual(states);
    expect([timeline.warnings, verify(timeline).differences]).toEqual([[], []]);
    expect(formatRecord(timeline.matchAt())).toBe(formatRecord(match));
    expect(formatRecord(resumeMatch(game, throughJson(match.history)))).toBe(formatRecord(match));
  });

  test("a fork of the match or of its record plays on to the same end", async () => {
    const { match } = await playedBy(randomBot);
    const at = match.stepCount >> 1;
    for (const fork of [match.fork({ at }), timelineOf(match).matchAt(at)]) {
      for (const step of match.steps.slice(at)) fork.play(step.player, sent(step));
      expect(formatRecord(fork)).toBe(formatRecord(match));
    }
  });

  test("the server plays and forks the same match", async () => {
    const { match } = await playedBy(randomBot, 40);
    const server = createServer({ games: [game] });
    onTestFinished(server.close);
    const call = async (method, params) =>
      JSON.parse(await server.handle(JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }), { trusted: true }))
        .result;
    const id = (await call("create", { game: game.name, seed, setup })).match;
    for (const step of match.steps) await call("play", { match: id, player: step.player, command: sent(step) });
    expect((await call("view", { match: id, player: 0 })).view).toEqual(throughJson(match.view(0)));
    expect((await call("record", { match: id })).record).toBe(formatRecord(match));
    const fork = (await call("fork", { match: id, at: 1 })).match;
    expect((await call("record", { match: fork })).record).toBe(formatRecord(match.fork({ at: 1 })));
  });

  test("mcts and the game's own bots play it, or mcts says that it would have to cheat", async () => {
    const searched = playedBy(withOptions(mctsBot, { iterations: 10, depth: 8 }), 12);
    if (game.view && !game.imagine) await expect(searched).rejects.toThrow("without cheating");
    else expect(verify(timelineOf((await searched).match)).differences).toEqual([]);
    for (const bot of Object.values(game.bots ?? {})) await playedBy(bot, 30);
  });
});
