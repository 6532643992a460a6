import { defineGame, type Game, outcomeReward } from "@turnlog/engine";
import { actionSpace, evaluate, observe, scripted } from "./bot.ts";
import { invariants, stepInvariants } from "./invariants.ts";
import { reduce } from "./reduce.ts";
import { controls, scene } from "./scene.ts";
import { describe, describeCommand } from "./sentences.ts";
import { Setup, setups, start } from "./setup.ts";
import { Command, Event, type State } from "./state.ts";
import { legal, outcome, refuse, resolve } from "./turns.ts";
import { dueUnit, SEATS } from "./units.ts";

const howToPlay = [
  "Two squads fight by themselves, one unit at a time: shooters first, then infantry, mages and peasants. The side that is left standing wins.",
  "Step through your units' turns, or start the clock and watch.",
  "With free targeting in the setup, you pick the enemy that each of your shooters and infantry goes for.",
];

/** Squad Battle: ten against ten, fought out one unit's action at a time. */
export const squadBattle: Game<State, Command, Event, State, unknown, Setup> = defineGame({
  name: "squad-battle",
  rulesVersion: 1,
  summary: "A ten-against-ten auto-battler of shooters, infantry, mages and peasants",
  schemas: { setup: Setup, command: Command, event: Event },
  players: () => SEATS.length,
  start,
  active: (state) => [dueUnit(state).side],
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
  reward: outcomeReward,
  howToPlay,
  seats: SEATS,
  describe,
  describeCommand,
  scene,
  endsTurn: (event) => event.type === "roundBegan",
  controls,
});
