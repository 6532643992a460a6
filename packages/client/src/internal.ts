// What the other workspaces share with this one. Users cannot import it.

export { ERROR_CODES } from "./error-codes.ts";
export type { Update } from "./protocol.ts";
export { MAX_MESSAGE_BYTES, RpcSocket } from "./rpc-socket.ts";
export { MatchFollower } from "./subscription.ts";
export { eventsAfter, seatViewOf, sentencesAfter, updateOf } from "./update.ts";
