/**
 * Bots: the built-in ones, the loop that plays a match, and an arena that rates them. This is all that a browser gets.
 * @packageDocumentation
 */

export type { ArenaReport, BotReport, HeadToHead } from "./arena/report.ts";
export { type ArenaOptions, runArena } from "./arena/run-arena.ts";
export type { SprtBounds, SprtReport } from "./arena/sprt.ts";
export { greedyBot } from "./built-in/greedy.ts";
export { mctsBot } from "./built-in/mcts.ts";
export { plannerBot } from "./built-in/planner.ts";
export { randomBot } from "./built-in/random.ts";
export { rolloutBot } from "./built-in/rollout.ts";
export { InformationState } from "./information-state.ts";
export { type Training, type TrainOptions, train } from "./learning/train.ts";
export type { PlayOptions } from "./play/bot-loop.ts";
export { errorEnding } from "./play/endings.ts";
export { playMatch } from "./play/play-match.ts";
export { type ExternalBot, type GeneralBot, type Seat, withOptions } from "./play/seat.ts";
export type { PolicyEnvelope } from "./policy/envelope.ts";
export type { LearnedPolicy } from "./policy/learned.ts";
export { policyBot } from "./policy/policy.ts";
export type { TableEntry, TablePolicy } from "./policy/table.ts";
export type { TreeOptions } from "./solver/build.ts";
export { type Exploitability, type ExploitabilityOptions, exploitabilityOf } from "./solver/exploitability.ts";
export { type Solution, type SolveOptions, solve } from "./solver/solve.ts";
export type { Interval } from "./statistics/clustered-mean.ts";
