// What the other workspaces share with this one. Users cannot import it.

export { Pacer } from "./pacer.ts";
export { MAX_NAME_LENGTH } from "./protocol.ts";
export { MAX_MESSAGE_BYTES, PING_MESSAGE } from "./rpc-socket.ts";
export { ERROR_CODES } from "./server-error.ts";
export { eventsAfter, introOf, seatLabelsOf, seatViewOf, updateOf } from "./update.ts";
