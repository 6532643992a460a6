import { type Game, hasSecrets } from "@turnlog/engine";
import { assertImaginedCanAnswer, assertImaginedPlaysOn, assertImaginedTakesStep } from "../laws/imagine.ts";
import { assertLearnable } from "../laws/learning.ts";
import { assertViews } from "../laws/views.ts";
import { assertControls } from "../presentation/controls.ts";
import { assertScenes, assertWords } from "../presentation/display.ts";
import { assertPositionKeepsSecrets } from "../secrecy/position.ts";
import { assertSpectatorSeesNoMore, assertViewsConcealCommand } from "../secrecy/shown.ts";
import { assertNotSteered, hasFog } from "../secrecy/steering.ts";
import { assertStepKeepsSecrets } from "../secrecy/step.ts";
import type { InspectionContext } from "./context.ts";

/** A look at a match through its viewers' eyes. It costs too much to be taken at every step. */
export interface Inspection {
  /** What it calls, to be blamed if the state changes meanwhile. */
  readonly members: string;
  appliesTo(game: Game): boolean;
  inspect(context: InspectionContext): void;
  /** At what share of the sampled steps it is made. */
  readonly share: number;
  /** For whom: the seats that are to act, or any one viewer. Or the seats that wait, and then only at each new kind of question. */
  readonly viewers: "active" | "one" | "waiting";
  /** Whether it is made for every viewer at a kind of step that is new to the run. */
  readonly widens?: boolean;
  /** Whether it needs some commands to have been asked about. */
  readonly needsProbes?: boolean;
  /** Whether it runs the rules on steps that the match did not take. */
  speculates?(game: Game): boolean;
}

/** By name, in the order in which they are made. */
export const INSPECTIONS: Readonly<Record<string, Inspection>> = {
  views: {
    members: "view, viewEvent or evaluate",
    appliesTo: (game) => hasSecrets(game) || game.evaluate !== undefined,
    inspect: assertViews,
    share: 1,
    viewers: "one",
    widens: true,
  },
  learning: {
    members: "actionSpace, observe or reward",
    appliesTo: (game) => Boolean(game.actionSpace || game.observe || game.reward),
    inspect: assertLearnable,
    share: 0.5,
    viewers: "active",
  },
  position: {
    members: "view or imagine",
    appliesTo: (game) => hasSecrets(game) || game.imagine !== undefined,
    inspect: assertPositionKeepsSecrets,
    share: 1,
    viewers: "active",
    widens: true,
    needsProbes: true,
    speculates: (game) => !game.imagine,
  },
  step: {
    members: "view, viewEvent or imagine",
    appliesTo: hasSecrets,
    inspect: assertStepKeepsSecrets,
    share: 0.1,
    viewers: "one",
    widens: true,
    speculates: () => true,
  },
  steering: {
    members: "view, viewEvent or imagine",
    appliesTo: hasFog,
    inspect: assertNotSteered,
    share: 1,
    viewers: "one",
    speculates: () => true,
  },
  spectator: {
    members: "view",
    appliesTo: (game) => game.view !== undefined && game.imagine === undefined,
    inspect: assertSpectatorSeesNoMore,
    share: 0.25,
    viewers: "active",
    widens: true,
    speculates: () => true,
  },
  concealed: {
    members: "view or conceals",
    appliesTo: (game) => game.conceals !== undefined,
    inspect: assertViewsConcealCommand,
    share: 1,
    viewers: "one",
    widens: true,
    speculates: () => true,
  },
  playOn: {
    members: "imagine",
    appliesTo: (game) => game.imagine !== undefined,
    inspect: assertImaginedPlaysOn,
    share: 0.04,
    viewers: "one",
    speculates: () => true,
  },
  words: {
    members: "describe, describeCommand or endsTurn",
    appliesTo: (game) => Boolean(game.describe || game.describeCommand || game.endsTurn),
    inspect: assertWords,
    share: 0.1,
    viewers: "one",
    widens: true,
  },
  scenes: {
    members: "scene",
    appliesTo: (game) => game.scene !== undefined,
    inspect: assertScenes,
    share: 0.05,
    viewers: "one",
    widens: true,
  },
  controls: {
    members: "controls",
    appliesTo: (game) => game.controls !== undefined,
    inspect: assertControls,
    share: 0.05,
    viewers: "active",
  },
  takesStep: {
    members: "imagine",
    appliesTo: (game) => game.imagine !== undefined,
    inspect: assertImaginedTakesStep,
    share: 0.04,
    viewers: "one",
    widens: true,
    speculates: () => true,
  },
  canAnswer: {
    members: "imagine",
    appliesTo: (game) => game.imagine !== undefined,
    inspect: assertImaginedCanAnswer,
    share: 0,
    viewers: "waiting",
    speculates: () => true,
  },
};
