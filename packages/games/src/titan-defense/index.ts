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
