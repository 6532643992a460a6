// What the other workspaces share with this one. Users cannot import it.

export type { Update } from "./protocol.ts";
export { MAX_MESSAGE_BYTES, RpcSocket } from "./rpc-socket.ts";
export { ERROR_CODES } from "./server-error.ts";
export { MatchFollower } from "./subscription.ts";
export { eventsAfter, seatViewOf, sentencesAfter, updateOf } from "./update.ts";
