import { defineGame, type Game, outcomeReward } from "@turnlog/engine";
import { evaluate, scripted } from "./bot.ts";
import { legal, refuse, resolve } from "./commands.ts";
import { controls } from "./controls.ts";
import { invariants, stepInvariants } from "./invariants.ts";
import { actionSpace, observe } from "./learning.ts";
import { reduce } from "./reduce.ts";
import { describe, describeCommand, scene } from "./scene.ts";
import { Command, Event } from "./schemas.ts";
import { Setup, setups, start } from "./setup.ts";
import type { State } from "./state.ts";
import { outcome } from "./turns.ts";
import { SEATS } from "./units.ts";

const howToPlay = [
  "Bring down the other heroes, who wear crowns, and guard your own. When the rounds run out, the largest army wins.",
  "On your turn each of your units may move once, and attack or heal once. Pick a unit, then a lit cell to move to or a marked unit to act on. End the turn when you are done.",
  "Distance counts steps around the walls. A unit that survives a blow strikes back, if the attacker is in its range.",
  "Axe beats spear, spear beats sword, and sword beats axe. Anima beats light, light beats darkness, and darkness beats anima. The alpaca only carries items, to hand to its neighbours.",
];

/** Alpaca Emblem: two to eight armies on a walled map, each guarding its hero. */
export const alpacaEmblem: Game<State, Command, Event, State, unknown, Setup> = defineGame({
  name: "alpaca-emblem",
  rulesVersion: 1,
  summary: "Tactics for 2–8 players: armies on a walled map, each guarding its hero",
  schemas: { setup: Setup, command: Command, event: Event },
  players: (setup) => setup.players,
  start,
  active: (state) => [state.turnOwner],
  legal,
  refuse,
  resolve,
  reduce,
  outcome,
  invariants,
  stepInvariants,
  setups,
  anytime: ["resign"],
  resign: { type: "resign" },
  unlisted: ["placeUnit"],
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
  endsTurn: (event) => event.type === "turnPassed" || event.type === "matchEnded",
  controls,
});
