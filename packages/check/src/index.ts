/**
 * Tests for a game's rules: laws checked on generated matches, exhaustive search, and given, when, then.
 * @packageDocumentation
 */

export { type ArbitraryOptions, arbitraryMatch, arbitraryState } from "./arbitraries.ts";
export type { CheckFailure, CheckOptions, CheckReport, Reproduction } from "./check.ts";
export { CheckError, type CheckGameOptions, checkGame } from "./check-game.ts";
export { verifyRecords } from "./corpus/verify-records.ts";
export type { Coverage, UnreachedLine } from "./coverage.ts";
export { type DepthCount, type Exploration, type ExploreOptions, explore } from "./explore/explore.ts";
export type { Failure, FailureStep } from "./failure.ts";
export { type GivenOptions, given, givenRecord, type Pattern, Scenario } from "./given.ts";
export type { Law } from "./laws/laws.ts";
export { type Reached, type ReachOptions, reach } from "./reach/reach.ts";
export type { Secrecy, Secret } from "./secrecy/secrets.ts";
