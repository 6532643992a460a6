// What turnlog's other packages share with this one, as `#client`. All of it runs in a browser too.

export type { SeatView, Update } from "./protocol.ts";
export { RpcSocket, type SocketListener } from "./rpc-socket.ts";
export { eventsAfter, FORFEITED, seatViewOf, sentencesAfter, updateOf } from "./update.ts";
