import { defineGame, type Game } from "@turnlog/engine";
import { evaluate, observe, reward, scripted } from "./bot.ts";
import { invariants, stepInvariants } from "./invariants.ts";
import { reduce } from "./reduce.ts";
import { controls, scene } from "./scene.ts";
import { describe, describeCommand } from "./sentences.ts";
import { Setup, setups, start } from "./setup.ts";
import { Command, Event, type State } from "./state.ts";
import { SEATS } from "./tables.ts";
import { legal, outcome, refuse, resolve } from "./tick.ts";

const howToPlay = [
  "Last until the final tick, and shoot asteroids for points. Time starts with your first move.",
  "Fly with the arrows, and shoot with Space. Q switches between three cartridges, and R uses your armour's ability: a shield, a burst or a bomb.",
  "An asteroid that hits you costs a life. Two columns light up before the laser strikes them, which costs two.",
  "Fly into what else falls, for repairs, rounds and other armours.",
];

/** Asteroids: a real-time shooter for one player, in fixed ticks of one command each. */
export const asteroids: Game<State, Command, Event, State, unknown, Setup> = defineGame({
  name: "asteroids",
  rulesVersion: 1,
  summary: "Fly a plane through falling asteroids and laser strikes, in real time",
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
  actionSpace: legal,
  observe,
  reward,
  howToPlay,
  seats: SEATS,
  describe,
  describeCommand,
  scene,
  // Every step is a tick, so paging by turns goes from one launch to the next.
  endsTurn: (event) => event.type === "fallerLaunched",
  controls,
});
