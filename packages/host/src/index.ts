// Turns the names on a command line into games, bots and workers, as `#host`.

export { defaultBotOf, type LoadedBots, loadBots } from "./bots/load.ts";
export { splitBots } from "./bots/specs.ts";
export { findGame, listGames, loadGame } from "./games.ts";
export { ALL_CORES, inPool } from "./pool.ts";
export { loadTimeline, type OpenedRecord, openRecord } from "./records.ts";
export { importDefault, isModulePath } from "./user-module.ts";
export type { FileVerification } from "./verify/batch.ts";
export { listRecordFiles } from "./verify/record-files.ts";
export { verifyFiles } from "./verify/verify-files.ts";
