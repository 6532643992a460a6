/**
 * Environments for reinforcement learning: many matches of any game, as numbers, masks and rewards.
 * @packageDocumentation
 */

export { type Agent, agentBot } from "./agent.ts";
export type { Batch, EpisodeEnd } from "./batch.ts";
export { BatchEnv, NO_ACTION } from "./batch-env.ts";
export type { ReplayedEpisode } from "./episode.ts";
export { IllegalActionError, OpponentError } from "./errors.ts";
export type { BatchEnvOptions } from "./options.ts";
