// What the other workspaces share with this one. Users cannot import it.

export { canAct, commandsFor, describeStuck, drawFrom, nextToAct, nextToDraw, type SeatToAct } from "./acting.ts";
export { DiceEnumerator, type Draw } from "./chance/dice-enumerator.ts";
export { type Checkpoint, Checkpoints } from "./checkpoints.ts";
export { assertGame } from "./define-game.ts";
export { blameRules } from "./errors.ts";
export { foldInPlace } from "./fold.ts";
export { assertSameAsEvents } from "./folded-state.ts";
export { guardMatch } from "./guards.ts";
export { ActionTable } from "./learning/action-table.ts";
export { actionSpaceOf, rewardOf } from "./learning/members.ts";
export { shapeOf, writeTensor } from "./learning/tensor.ts";
export { assertViewer, isSeat, isUnseen, type Lens, lensOf, seesNoteOf } from "./lens.ts";
export { MAX_NOTE_LENGTH, storedNote } from "./note.ts";
export { describeLeaving, narrateAndFold, narrateRaw, spellCommand } from "./presentation/narration.ts";
export { creditFor, pictureNames } from "./presentation/picture.ts";
export { freshSeed, Stream } from "./random.ts";
export { Referee, type Verdict, whyEventDoesNotFit } from "./referee.ts";
export { hasLeft, isTagged, withoutLeavers } from "./rules.ts";
export { jsonSchemasOf } from "./schema/published.ts";
export { countPlayers, openGame, parseSetup, restoreSetup, type StoredSetup, storeSetup } from "./setup.ts";
export { type Imaginer, imaginerOf, type LazyList, lazyLegal } from "./shortcuts.ts";
export { EndlessStepError, parseCommand, WorkingCopy } from "./simulation.ts";
export { whyStoredEventDoesNotFit } from "./stored-event.ts";
export { eachAlone, teamsOf } from "./teams.ts";
export { assertStateShape, type Migration, migrationFrom, versionAdvice } from "./upgrade.ts";
export { METRICS } from "./worth.ts";
