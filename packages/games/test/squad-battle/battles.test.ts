import { createRandom, startMatch, startSimulation } from "turnlog";
import { squadBattle } from "turnlog/games";
import { expect, test } from "vitest";
import { act, corpse, stage } from "./stage.ts";

const scripted = squadBattle.bots.scripted({});

function fight(game, seed, setup, choose = () => act) {
  const battle = startSimulation(game, { seed: String(seed), setup });
  while (!battle.outcome) battle.apply(battle.active[0], choose(battle.state, battle.active[0]));
  return battle.state;
}

function expectMean(samples, known) {
  const mean = samples.reduce((sum, sample) => sum + sample, 0) / samples.length;
  const variance = samples.reduce((sum, sample) => sum + (sample - mean) ** 2, 0) / samples.length;
  expect(Math.abs(mean - known)).toBeLessThan(3 * Math.sqrt(variance / samples.length));
}

test.each([
  ["classic", [0.612, 0.347, 0.04], 3.0],
  ["standard", [0.639, 0.35, 0.012], 2.4],
])("%s battles match the known statistics within three standard errors", (variant, shares, resurrections) => {
  const revivals = [];
  const counting = {
    ...squadBattle,
    reduce(state, event) {
      if (event.type === "revived") revivals[revivals.length - 1]++;
      squadBattle.reduce(state, event);
    },
  };
  const battles = Array.from({ length: 800 }, (_, seed) => {
    revivals.push(0);
    return fight(counting, seed, { variant });
  });
  for (const [index, winner] of [0, 1, undefined].entries()) {
    expectMean(
      battles.map(({ winners }) => Number(winners[0] === winner)),
      shares[index],
    );
  }
  expectMean(revivals, resurrections);
  // Half of the decided battles end before the median of 56 rounds, counting half of those that end on it.
  const decided = battles.filter(({ winners }) => winners.length > 0);
  expectMean(
    decided.map(({ round }) => Math.sign(round - 56)),
    0,
  );
});

test.each(squadBattle.setups)("the invariants hold through a battle of %j", (setup) => {
  const match = startMatch(squadBattle, { seed: "invariants", setup });
  const random = createRandom("choices");
  const broken = (checks, subject) => Object.keys(checks).filter((name) => !checks[name](subject));
  while (!match.outcome) {
    const {
      state: before,
      active: [player],
    } = match;
    const { step } = match.play(player, random.pick(match.legal(player)));
    expect(broken(squadBattle.invariants, match.state)).toEqual([]);
    expect(broken(squadBattle.stepInvariants, { ...step, before, after: match.state })).toEqual([]);
  }
});

test("the bot finishes off the wounded, and its infantry do not turn their backs on a neighbour", () => {
  const choice = (unitClass, x) =>
    scripted({
      view: stage(
        [unitClass],
        [
          ["spearman", { x }],
          ["spearman", { health: 300 }],
        ],
        { targeting: "free" },
      ).state,
    });
  expect(choice("sniper", 8).target).toBe(2);
  expect(choice("robber", 1).target).toBe(1);
  expect(scripted({ view: stage(["sniper"], ["spearman"]).state })).toEqual(act);
});

test("with free targeting the bot wins more of the same battles than going for the nearest does", () => {
  const setup = { targeting: "free", rounds: 150 };
  let gained = 0;
  let lost = 0;
  for (let seed = 0; seed < 300; seed++) {
    const seat = seed % 2;
    const withBot = fight(squadBattle, seed, setup, (view, player) => (player === seat ? scripted({ view }) : act));
    const change = Number(withBot.winners[0] === seat) - Number(fight(squadBattle, seed, setup).winners[0] === seat);
    if (change > 0) gained++;
    if (change < 0) lost++;
  }
  expect(gained - lost).toBeGreaterThan(2 * Math.sqrt(gained + lost));
});

test("evaluate rises with each wound dealt, and only a win is worth 1", () => {
  const value = (green) => squadBattle.evaluate(stage(["robber"], green).state, 0);
  const values = [value(["wizard"]), value([["wizard", { health: 1 }]]), value([corpse("wizard")])];
  const { state: won } = stage(["robber"], [corpse("wizard")]).when(act);
  expect(values[0]).toBeLessThan(values[1]);
  expect(values[1]).toBeLessThan(values[2]);
  expect(values[2]).toBeLessThan(1);
  expect([squadBattle.evaluate(won, 0), squadBattle.evaluate(won, 1)]).toEqual([1, 0]);
});
