// What turnlog's other packages share with the engine, as `#engine`. Users and games cannot import it.

export { commandsFor, describeStuck, nextToAct, type SeatToAct } from "./acting.ts";
export { DiceEnumerator, type Draw } from "./chance/dice-enumerator.ts";
export { type Checkpoint, Checkpoints } from "./checkpoints.ts";
export { addedMember, assertGame } from "./define-game.ts";
export { blameRules, messageOf } from "./errors.ts";
export { foldInPlace, foldOnDraft } from "./fold.ts";
export { assertSameAsEvents } from "./folded-state.ts";
export { closest, suggest } from "./input/suggest.ts";
export { describeProblem, firstProblem, validate } from "./input/validate.ts";
export { canonicalJson } from "./json/canonical.ts";
export { sameJson, samePlainJson } from "./json/compare.ts";
export { copy, detach } from "./json/copy.ts";
export { changesBetween, firstChange } from "./json/difference.ts";
export { freeze } from "./json/freeze.ts";
export { formatPath, isContainer, type Path, valueAt } from "./json/path.ts";
export { isPlain, isPlainObject, MAX_DEPTH, NotPlainError, whyNotPlain } from "./json/plain.ts";
export { roughSize } from "./json/size.ts";
export { ActionTable } from "./learning/action-table.ts";
export { actionSpaceOf, rewardOf } from "./learning/members.ts";
export { shapeOf, writeTensor } from "./learning/tensor.ts";
export { assertViewer, isSeat, type Lens, lensOf, seesNoteOf } from "./lens.ts";
export { MAX_NOTE_LENGTH, storedNote } from "./note.ts";
export { PackedJson } from "./packed-json.ts";
export { narrateAndFold, narrateRaw, spellCommand } from "./presentation/narration.ts";
export { pictureNames } from "./presentation/picture.ts";
export { counted, cutBeforeNumber, printableLines, quote, shortened } from "./presentation/printable.ts";
export { freshSeed, Stream } from "./random.ts";
export { Referee, type Verdict, whyEventDoesNotFit } from "./referee.ts";
export { isTagged } from "./rules.ts";
export {
  formsOf,
  type JsonSchema,
  jsonSchemaOf,
  listedValues,
  resolveReference,
  type Subschema,
  typesOf,
  typesOfForm,
} from "./schema/json-schema.ts";
export { jsonSchemasOf } from "./schema/published.ts";
export { countPlayers, openGame, parseSetup, restoreSetup, type StoredSetup, storeSetup } from "./setup.ts";
export { EndlessStepError, parseCommand } from "./simulation.ts";
export { guardSteps } from "./step-guards.ts";
export { whyStoredEventDoesNotFit } from "./stored-event.ts";
export { copyTagged } from "./tagged-copy.ts";
export { assertStateShape, type Lift, liftFrom, versionAdvice } from "./upgrade.ts";
