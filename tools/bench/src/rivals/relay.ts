import { type WebSocket, WebSocketServer } from "ws";

// The least that a server can do between two players: it passes each message on, unread. They connect in pairs.
let waiting: WebSocket | undefined;

const server = new WebSocketServer({ host: "127.0.0.1", port: 0 }, () => {
  const address = server.address();
  console.log(`Listening on http://127.0.0.1:${typeof address === "object" && address?.port}/rpc`);
});

server.on("connection", (socket) => {
  const other = waiting;
  waiting = other ? undefined : socket;
  if (!other) return;
  socket.on("message", (message) => other.send(message, { binary: false }));
  other.on("message", (message) => socket.send(message, { binary: false }));
});
