// What the other workspaces share with this one. Users cannot import it.

export { ERROR_CODES } from "./error-codes.ts";
export type { Update } from "./protocol.ts";
export { MAX_MESSAGE_BYTES, RpcSocket } from "./rpc-socket.ts";
export { Subscription } from "./subscription.ts";
export { eventsAfter, FORFEITED, seatViewOf, sentencesAfter, updateOf } from "./update.ts";
