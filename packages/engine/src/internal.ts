// What turnlog's other packages share with the engine, as `#engine`. Users and games cannot import it.

export { assertGame } from "./define-game.ts";
export { messageOf } from "./errors.ts";
export { foldInPlace } from "./fold.ts";
export { closest, suggest } from "./input/suggest.ts";
export { describeProblem, firstProblem, validate } from "./input/validate.ts";
export { canonicalJson } from "./json/canonical.ts";
export { sameJson } from "./json/compare.ts";
export { copy, detach } from "./json/copy.ts";
export { freeze, frozenCopy } from "./json/freeze.ts";
export { formatPath, isContainer, type Path, valueAt } from "./json/path.ts";
export { isPlain, isPlainObject, MAX_DEPTH, whyNotPlain } from "./json/plain.ts";
export { jsonSchemaOf, jsonSchemasOf } from "./json-schemas.ts";
export {
  describeCommand,
  describeOutcome,
  type Narration,
  narrate,
  narrateAndFold,
  narrateRaw,
  sceneOf,
  seatLabel,
  seatStyle,
} from "./presentation/narration.ts";
export { counted, printable, printableLines, shortened } from "./presentation/printable.ts";
export { freshSeed, Stream } from "./random.ts";
export { Referee } from "./referee.ts";
export { countPlayers, parseSetup } from "./setup.ts";
export { assertViewer, hasSecrets, isSeat, type Lens, lensOf } from "./sight.ts";
export { simulateFrom } from "./simulation.ts";
