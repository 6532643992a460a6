// What a screen knows of a match that is watched or played. It uses no terminal, DOM or Node API.

export type { Judge } from "@turnlog/bots/internal";
export { type FilledArea, fillAreas } from "./areas.ts";
export { type BeforeAndAfter, type Field, StateOutline } from "./debug/state-outline.ts";
export { withTimeline } from "./debug/tool.ts";
export type { Readings } from "./debug/watches.ts";
export { columnLabel, placeLabel, rowLabel } from "./grid-labels.ts";
export type { Host, Notices } from "./host.ts";
export { Narrations } from "./narrations.ts";
export { outlineScene } from "./outline-scene.ts";
export { AnswerForm } from "./play/answer-form.ts";
export { choosableCards, inCardOrder, isFor, standsFor } from "./play/choices.ts";
export { ControlsState, seatInputOf } from "./play/controls-state.ts";
export { ARROWS, isArrow, withPromptMarks } from "./play/cursor-state.ts";
export { type MenuEntry, matchingEntries, menuFor, offersTo, type Picked, parseTyped } from "./play/menu.ts";
export { PlayController } from "./play/play-controller.ts";
export { fillSeats, HUMAN, isSpec, type Players, playersOfRecord } from "./play/players.ts";
export type { MatchRecorder, RecordedMatch } from "./play/record-keeper.ts";
export { type CommandDraft, optionsOf, type Standing } from "./remote/command-draft.ts";
export type { KeyControls } from "./remote/key-controls.ts";
export { SeatController } from "./remote/seat-controller.ts";
export type { PromptReply, Target, Turn } from "./remote/sender.ts";
export { Autoplay } from "./replay/autoplay.ts";
export {
  describeSwing,
  type Forecast,
  type JudgeFor,
  percentOf,
  type SideStyle,
  scanChances,
  sidesOf,
  swingsOf,
} from "./replay/chances.ts";
export { type Candidate, type Reasons, reasonsAt } from "./replay/notes.ts";
export { ReplayController, type ReplayOptions } from "./replay/replay-controller.ts";
export { type OpenedRecord, Viewpoint } from "./replay/viewpoint.ts";
export { clamp, countUpTo, nextOf } from "./steps.ts";
export {
  commandHeading,
  describeEnding,
  describeError,
  describeField,
  describeLinkError,
  describeSetupError,
  lastScene,
  resultOf,
  type SeatedGame,
  type ShownResult,
  viewerName,
} from "./wording.ts";
