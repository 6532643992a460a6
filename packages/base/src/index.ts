// JSON, text, schemas and bytes, with no knowledge of games. All of it runs in a browser too.

export { allocate, decodeUtf8, openLargeFile, readFile, returnsWithin, sha256, toBytes } from "#platform";
export { InputError, inMebibytes, messageOf, tooLarge, unlessItThrows } from "./errors.ts";
export { afterPendingEvents, repeatFor, shouldYield, waitAtMost, yieldToEventLoop } from "./event-loop.ts";
export { canonicalJson, distinctBy } from "./json/canonical.ts";
export { sameJson, samePlainJson } from "./json/compare.ts";
export { copy, type DeepReadonly, frozenCopy } from "./json/copy.ts";
export { type Change, changesBetween, changesByItem, firstChange } from "./json/difference.ts";
export { pairItems } from "./json/list-items.ts";
export { applyPatch, type PatchOperation, patchBetween } from "./json/patch.ts";
export { formatPath, isContainer, leavesOf, type Path, valueAt, withValueAt } from "./json/path.ts";
export { assertPlain, isPlain, isPlainObject, MAX_DEPTH, NotPlainError, whyNotPlain } from "./json/plain.ts";
export { roughSize } from "./json/size.ts";
export { snapshot } from "./json/snapshot.ts";
export type { OpenFile } from "./platform.ts";
export {
  type AlterationByType,
  alterationOf,
  commandAlterations,
  schemasWithin,
  subschemasOf,
  typesOfVariant,
  variantsOf,
} from "./schema/alteration.ts";
export { enumerate, NotEnumerableError } from "./schema/enumerate.ts";
export {
  formsOf,
  type JsonSchema,
  jsonSchemaOf,
  listedValues,
  type Subschema,
  typesOf,
  typesOfForm,
} from "./schema/json-schema.ts";
export { PARSES_BEFORE_COMPILING, safeParse } from "./schema/safe-parse.ts";
export { type Purpose, SchemaSampler } from "./schema/sample.ts";
export { parsesToItself, validateStored } from "./schema/stored.ts";
export { describeProblem, firstProblem, type Validated, validate } from "./schema/validate.ts";
export { isUtf8, toUtf8 } from "./text/decode.ts";
export { counted, cutBeforeNumber, printable, printableLines, quote, shellWord, shortened } from "./text/printable.ts";
export { closest, suggest } from "./text/suggest.ts";
export { brokenIntoLines, capitalised, nameAsHeading, nameInWords, taggedInWords, valueInWords } from "./text/words.ts";
