// What a screen knows of a match that is watched or played. It uses no terminal, DOM or Node API.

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
export { ControlsState } from "./play/controls-state.ts";
export { ARROWS, CursorState, withPromptMarks } from "./play/cursor-state.ts";
export { GameClock } from "./play/game-clock.ts";
export { type MenuEntry, matchingEntries, menuFor, offersTo, type Picked, parseTyped } from "./play/menu.ts";
export { Pacer } from "./play/pacer.ts";
export { PlayController } from "./play/play-controller.ts";
export { fillSeats, HUMAN, isSpec, type Players, playersOfRecord } from "./play/players.ts";
export type { MatchRecorder, RecordedMatch } from "./play/record-keeper.ts";
export { Autoplay } from "./replay/autoplay.ts";
export { type Candidate, type Reasons, reasonsAt } from "./replay/notes.ts";
export { ReplayController, type ReplayOptions } from "./replay/replay-controller.ts";
export { type OpenedRecord, Viewpoint } from "./replay/viewpoint.ts";
export { clamp, countUpTo, nextOf } from "./steps.ts";
export { commandHeading, describeEnding, describeForfeit, type SeatedGame, viewerName } from "./wording.ts";
