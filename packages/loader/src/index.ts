// Turns the names on a command line into games, bots and records, and runs work on threads.

export { assertKnown, closeBots, type LoadedBots, loadBot, loadBots, loadLocalBot } from "./bots/load.ts";
export { POLICY_BOT, policyPathOf, readPolicy, readPolicyBot, writePolicy } from "./bots/policy-file.ts";
export {
  bundleOf,
  findGame,
  type GameOrigin,
  listGames,
  loadGame,
  loadGameFrom,
  loadPinnedGame,
  originOf,
  type PinnedGame,
  pinGame,
  recompileGame,
} from "./games.ts";
export type { Bundle } from "./modules/bundle.ts";
export { compileModule, isModulePath } from "./modules/user-module.ts";
export { ALL_CORES, inPool, ThreadPool } from "./pool.ts";
export { isFolder, isRecordName, listRecordFiles, RECORD_EXTENSION } from "./record-files.ts";
export { loadTimeline, openRecord } from "./records.ts";
export { pack, Thrown, unpack } from "./thrown.ts";
export type { FileVerification } from "./verify/batch.ts";
export { verifyFiles } from "./verify/verify-files.ts";
export { type GameUpdate, watchGame } from "./watch-game.ts";
