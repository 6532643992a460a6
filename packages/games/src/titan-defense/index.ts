import { defineGame, type Game } from "@turnlog/engine";
import { actionSpace, evaluate, observe, reward, scripted } from "./bot.ts";
import { invariants, stepInvariants } from "./invariants.ts";
import { reduce } from "./reduce.ts";
import { outcome, resolve } from "./rounds.ts";
import { controls, scene } from "./scene.ts";
import { describe, describeCommand, SEATS } from "./sentences.ts";
import { Setup, setups, start } from "./setup.ts";
import { Command, Event, type State } from "./state.ts";
import { legal, refuse } from "./towers.ts";

const howToPlay = [
  "Titans walk down the two lanes, a cell a round, and hurt the city if they reach it. Keep it alive for ten phases.",
  "Between rounds, spend money on towers: pick a green cell to build there, or a tower to upgrade it. Every titan that falls pays you.",
  "An arrow tower shoots one titan, and reaches into the far lane. A cannon hits all in the three nearest cells.",
  "Play a round when you are ready, or start the clock to let the rounds run.",
];

/** Titan Defense: one player builds towers to hold two lanes against ten phases of titans. */
export const titanDefense: Game<State, Command, Event, State, unknown, Setup> = defineGame({
  name: "titan-defense",
  rulesVersion: 1,
  summary: "Build and upgrade towers to hold two lanes against ten phases of titans",
  schemas: { setup: Setup, command: Command, event: Event },
  players: () => 1,
  start,
  active: () => [0],
  legal,
  refuse,
  resolve,
  reduce,
  outcome,
  invariants,
  stepInvariants,
  setups,
  evaluate,
  bots: { scripted },
  actionSpace,
  observe,
  reward,
  howToPlay,
  seats: SEATS,
  describe,
  describeCommand,
  scene,
  endsTurn: (event) => event.type === "roundEnded",
  controls,
});
