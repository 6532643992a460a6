import { defineGame, type Game } from "@turnlog/engine";
import { scripted } from "./bot.ts";
import { Command } from "./commands.ts";
import { controls } from "./controls.ts";
import { Event } from "./events.ts";
import { howToPlay } from "./how-to-play.ts";
import { invariants, stepInvariants } from "./invariants.ts";
import { actionSpace, observe, reward } from "./learning.ts";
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
  reward,
  howToPlay,
  seats: SEATS,
  describe,
  describeCommand,
  scene,
  endsTurn: (event) => event.type === "turnPassed" || event.type === "matchEnded",
  controls,
});
