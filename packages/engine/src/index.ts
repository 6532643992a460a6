/**
 * The engine: define a game, then play it as a checked `Match` or a fast `Simulation`. It uses no Node API.
 * @packageDocumentation
 */

export { type Change, copy as copyJson, type DeepReadonly, InputError, printable, sameJson } from "@turnlog/base";
export { z } from "zod";
export type { BotPlayer, BotTurn } from "./bot-turn.ts";
export { type Chance, type ChanceOptions, chancesOfCommand, chancesOfStart } from "./chance/chances.ts";
export { ChanceError } from "./chance/dice-enumerator.ts";
export { defineGame, type OtherMembers, type Uninferred } from "./define-game.ts";
export { DefinitionError, RuleError, type RuleSite, SetupError } from "./errors.ts";
export type { Bot, BotStart, Game, Invariant, Upgrade } from "./game.ts";
export type { History, Segment } from "./history.ts";
export { type ComposedActions, outcomeReward, type RewardedStep } from "./learning/contract.ts";
export type { Tensor } from "./learning/tensor.ts";
export { hasSecrets } from "./lens.ts";
export type { Match, MatchChange, PlayResult } from "./match.ts";
export type { Choice, Offer } from "./offers.ts";
export type { Action, Clock, Controls, ControlsInput, Prompt, Selection } from "./presentation/controls.ts";
export {
  describeCommand,
  describeOutcome,
  type Narration,
  narrate,
  sceneOf,
  seatLabel,
  seatStyle,
} from "./presentation/narration.ts";
export { outlineOf } from "./presentation/outline.ts";
export { ICONS, ICONS_BY_ARTIST, type IconName, type Picture, type PictureShape } from "./presentation/picture.ts";
export type {
  Area,
  Arrow,
  Bar,
  Card,
  Cell,
  Color,
  Counter,
  Grid,
  Hand,
  LegendEntry,
  Line,
  Mark,
  Panel,
  Piece,
  Point,
  Scene,
  ScreenPart,
  SeatStyle,
  Span,
  Style,
  Terrain,
  Wall,
} from "./presentation/scene.ts";
export { createRandom, type Random } from "./random.ts";
export { resumeMatch } from "./resume-match.ts";
export type {
  Context,
  Departure,
  Leaving,
  Metric,
  Outcome,
  Refusal,
  Simulation,
  Step,
  Tagged,
  Teams,
  Transition,
  Viewer,
} from "./rules.ts";
export type { StartOptions } from "./setup.ts";
export { simulateFrom, startSimulation } from "./simulation.ts";
export { type MatchOptions, startMatch } from "./start-match.ts";
export { type Contest, metricOf, type Worth, worthOf } from "./worth.ts";
