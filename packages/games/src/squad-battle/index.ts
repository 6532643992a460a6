import { defineGame, type Game, outcomeReward } from "@turnlog/engine";
import { scripted } from "./bot.ts";
import { Command } from "./commands.ts";
import { controls } from "./controls.ts";
import { Event } from "./events.ts";
import { howToPlay } from "./how-to-play.ts";
import { invariants, stepInvariants } from "./invariants.ts";
import { actionSpace, observe } from "./learning.ts";
import { legal } from "./legal.ts";
import { SEATS } from "./names.ts";
import { evaluate, outcome } from "./outcome.ts";
import { reduce } from "./reduce.ts";
import { refuse } from "./refusals.ts";
import { resolve } from "./resolve.ts";
import { scene } from "./scene.ts";
import { describe, describeCommand } from "./sentences.ts";
import { Setup, start } from "./setup.ts";
import { setups } from "./setups.ts";
import type { State } from "./state.ts";
import { dueUnit } from "./units.ts";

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
