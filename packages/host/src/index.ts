// Turns the names on a command line into games, bots and workers, as `#host`.

export { type ArenaOrder, type ArenaOutcome, conductArena } from "./arena/conduct.ts";
export { recordFile } from "./arena/record-folder.ts";
export { botNamesOf, defaultBotOf, type LoadedBots, loadBots } from "./bots/load.ts";
export { splitBots } from "./bots/specs.ts";
export { checkOnCores } from "./check.ts";
export { findGame, listGames, loadGame } from "./games.ts";
export { ALL_CORES, inPool } from "./pool.ts";
export { loadTimeline, openRecord } from "./records.ts";
export { workQueue } from "./redis/queue-worker.ts";
export { importDefault, isModulePath } from "./user-module.ts";
export type { FileVerification } from "./verify/batch.ts";
export { listRecordFiles } from "./verify/record-files.ts";
export { verifyFiles } from "./verify/verify-files.ts";
