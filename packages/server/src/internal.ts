// What a tool needs to build on the server. Its methods run in the server's own process, and run no game's code: they
// ask questions, which the workers answer. A tool names the module that has its own questions in `extension`.

export { MAX_RECORD_LENGTH } from "./limits.ts";
export type { HostedMatch } from "./matches/hosted-match.ts";
export type { RequestContext } from "./matches/request-context.ts";
export { hashOf } from "./matches/tokens.ts";
export { METHODS } from "./methods/index.ts";
export { type Method, method, OfMatch } from "./methods/method.ts";
export { givenRecord, playFromMethod } from "./methods/seating.ts";
export { forbidden } from "./rpc/errors.ts";
export type { GivenRecord } from "./rules/openings.ts";
export { type Extension, gameQuestion, matchQuestion, type Question } from "./rules/question.ts";
export type { Replica } from "./rules/replica.ts";
export { type ServerSettings, startServer } from "./server.ts";
export { exportRecords, importFolder } from "./storage/transfer.ts";
