// What turnlog's other packages share with this one, as `#client`. All of it runs in a browser too.

export { ERROR_CODES } from "./error-codes.ts";
export type { SeatView, Update } from "./protocol.ts";
export { MAX_MESSAGE_BYTES, RpcSocket } from "./rpc-socket.ts";
export { Subscription } from "./subscription.ts";
export { eventsAfter, FORFEITED, seatViewOf, sentencesAfter, updateOf } from "./update.ts";
