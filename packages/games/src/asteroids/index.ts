import { defineGame, type Game } from "@turnlog/engine";
import { scripted } from "./bot.ts";
import { Command } from "./commands.ts";
import { controls } from "./controls.ts";
import { Event } from "./events.ts";
import { howToPlay } from "./how-to-play.ts";
import { invariants, stepInvariants } from "./invariants.ts";
import { observe, reward } from "./learning.ts";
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
