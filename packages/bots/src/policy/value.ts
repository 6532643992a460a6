import { quote, sameJson } from "@turnlog/base";
import { type Bot, type Game, metricOf, sceneOf, type Tagged, type Teams, z } from "@turnlog/engine";
import { sizeOf } from "../learning/layout.ts";
import { TurnGuard } from "../learning/turn-guard.ts";
import { mapSizeOf } from "../learning/value/infer-map-layout.ts";
import { MapEncoder } from "../learning/value/map-encoder.ts";
import { cellsIn, describeMap, LIMITS, mapLayoutSchema } from "../learning/value/map-layout.ts";
import { type Position, Value } from "../learning/value/value.ts";
import { assertSearchable } from "../play/turn.ts";
import { isCloser, Trials } from "../search/climb.ts";
import { Dice } from "../search/dice.ts";
import { planningPlayer } from "../search/planning-player.ts";
import { SearchClock } from "../search/search-clock.ts";
import { TurnSearch } from "../search/turn-search.ts";
import type { Refuse } from "./envelope.ts";
import { checkSeats, listed, MAX_WEIGHT, Trained, Weight } from "./learned.ts";

const WEIGHT_STEPS = 1e4;

export const valueSchema = Trained.extend({
  kind: z.literal("value"),
  teams: z.array(z.array(z.int()).min(1).readonly()).readonly(),
  map: mapLayoutSchema,
  points: z.object({ mean: z.number(), deviation: z.number().min(1 / MAX_WEIGHT) }),
  calibration: z.array(Weight).length(2),
  weights: z.array(Weight).max(LIMITS.weights),
});
type Stored = z.infer<typeof valueSchema>;

/** Says how a match stands, by a learnt value. */
export interface Judge {
  /** Whether a command can end a turn. The value has learnt only the positions between turns. */
  isCloser(command: Tagged): boolean;
  /** Each side's chance to win an unfinished match, from 0 to 1. A draw counts as a shared win. */
  chancesOf(position: Position): number[];
}

/** The match that is to be judged: its sides, and any of its states. */
export interface Judged {
  readonly teams: Teams;
  readonly state: object;
}

export function storedValue(
  { encoder, contest, points, weights }: Value,
  calibration: Float64Array,
): Omit<Stored, keyof z.infer<typeof Trained>> {
  return {
    kind: "value",
    teams: contest.teams,
    map: encoder.layout,
    points,
    calibration: listed(calibration),
    weights: Array.from(weights, (weight) => Math.round(weight * WEIGHT_STEPS) / WEIGHT_STEPS + 0),
  };
}

/** The chance to win that goes with a value's sum. A calibration is a slope and an offset. */
export function chanceOf(sum: number, calibration: ArrayLike<number>): number {
  return (1 + Math.tanh(calibration[0] * sum + calibration[1])) / 2;
}

export function valueBot(game: Game, policy: Stored, refuse: Refuse): Bot {
  assertSearchable(game);
  const value = restored(game, policy, refuse);
  return ({ player, teams }) => {
    checkSides(policy, teams, refuse);
    const guard = new TurnGuard(policy.turns);
    let isChecked = false;
    const play = planningPlayer(async (turn) => {
      if (!isChecked) checkState(game, policy, turn.simulate().state, refuse);
      isChecked = true;
      const trials = new Trials(game, value, policy.turns.closers, Dice.from(turn.random));
      const search = new TurnSearch(trials, player, turn, new SearchClock(turn));
      const ranked = await search.ranking();
      // Bots note their values from 0 to 1.
      const plans = ranked.map(({ commands, value }) => ({
        commands,
        value: Math.max(0, Math.min(1, (1 + value) / 2)),
      }));
      return { plans, steps: search.stepsOf(plans[0]), visits: plans.length };
    });
    return async (turn) => guard.choose(guard.isOverdue ? turn.legal : [await play(turn)], turn.random, () => 0);
  };
}

export function valueJudge(game: Game, { teams, state }: Judged, policy: Stored, refuse: Refuse): Judge {
  const value = restored(game, policy, refuse);
  checkSides(policy, teams, refuse);
  checkState(game, policy, state, refuse);
  return {
    isCloser: (command) => isCloser(policy.turns.closers, command),
    chancesOf(position) {
      const chances = teams.map(([seat]) => chanceOf(value.sumFor(position, seat), policy.calibration));
      const total = chances.reduce((sum, chance) => sum + chance);
      return teams.length === 1 ? chances : chances.map((chance) => (total > 0 ? chance / total : 1 / teams.length));
    },
  };
}

function restored(game: Game, { players, teams, map, points, weights }: Stored, refuse: Refuse): Value {
  const seats = teams.flat().sort((a, b) => a - b);
  if (seats.length !== players || seats.some((seat, index) => seat !== index))
    refuse("it is damaged, as its teams do not hold each seat once");
  const inputs = [map, ...map.pieces].reduce((sum, { rest }) => sum + sizeOf(rest.layout, players), 0);
  const encoder = inputs <= weights.length ? new MapEncoder(map, teams) : undefined;
  if (encoder?.weightCount !== weights.length)
    return refuse("it is damaged, as it does not have the number of weights that its map needs");
  const value = new Value(encoder, { teams, metric: metricOf(game, players) }, Float32Array.from(weights));
  value.points = points;
  return value;
}

function checkSides(policy: Stored, teams: Teams, refuse: Refuse): void {
  checkSeats(policy, teams.flat().length, refuse);
  if (sameJson(teams, policy.teams)) return;
  refuse(
    `it was trained with the sides ${quote(policy.teams)}, and this match has ${quote(teams)}. Train it on this setup.`,
  );
}

function checkState(game: Game, { map }: Stored, state: object, refuse: Refuse): void {
  const grid = sceneOf(game, state, "all")?.grid;
  const [trained, played] = [describeMap(map), describeMap(grid ? mapSizeOf(grid) : map)];
  if (trained !== played)
    refuse(`it was trained on a map of ${trained}, and this match has ${played}. Train it on this setup`);
  const lost =
    map.pieces.find(({ field }) => !(field in state)) ??
    map.boards.find(({ field }) => cellsIn(state, field).length !== map.width * map.height);
  if (lost) refuse(`it reads ${quote(lost.field)}, which is not in the state as it was in training. Train it again`);
}
