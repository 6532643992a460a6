import { type IncomingMessage, type Server, STATUS_CODES } from "node:http";
import type { Duplex } from "node:stream";
import { MAX_MESSAGE_BYTES, PING_MESSAGE } from "@turnlog/client/internal";
import { type WebSocket, WebSocketServer } from "ws";
import { RpcError } from "../rpc/errors.ts";
import { errorReply } from "../rpc/replies.ts";
import type { GameServer } from "../server.ts";
import { objectionTo } from "./browser-guard.ts";
import { identityOf, type Site } from "./http-app.ts";
import { Outbox } from "./outbox.ts";
import { Session } from "./session.ts";

/** A peer that has not answered one ping by the next is gone. It also keeps a proxy from closing a quiet connection. */
const PING_MS = 25_000;
const PING = Buffer.from(PING_MESSAGE);
const GOING_AWAY = 1001;
/** How long a peer has to answer that the server is closing the connection. */
const CLOSING_MS = 500;

/** The WebSockets of a listener. */
export interface WebSockets {
  readonly count: number;
  /** Leaves later messages unanswered, so that their clients send them to the next server. */
  stopReading(): void;
  close(): void;
}

/** Accepts WebSockets at `/rpc`, where each message is a JSON-RPC message. */
export function acceptWebSockets(
  listener: Server,
  server: GameServer,
  { access, rates }: Pick<Site, "access" | "rates">,
): WebSockets {
  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES });
  const silent = new WeakSet<WebSocket>();
  let isReading = true;

  const serve = (socket: WebSocket, request: IncomingMessage): void => {
    const identity = identityOf(request, access);
    const outbox = new Outbox(socket, () => void session.end());
    const wire = { send: outbox.send, pause: () => socket.pause(), resume: () => socket.resume() };
    const session = new Session(server, identity, wire);
    socket.on("message", (message: Buffer) => {
      if (!isReading || outbox.isOverrun) return;
      if (message.equals(PING)) outbox.answerPing();
      else if (rates.admits(identity.address)) session.receive(message);
      else outbox.send(rates.refusalOf(message));
    });
    socket.on("pong", () => silent.delete(socket));
    socket.on("close", () => session.end());
    // After a bad frame ws closes the connection, with the code that names the fault.
    socket.on("error", () => {});
  };

  listener.on("upgrade", (request, stream, head) => {
    if (request.headers.upgrade?.toLowerCase() !== "websocket") return answerAsHttp(listener, request, stream, head);
    const objection = objectionTo(request, access);
    if (objection) refuse(stream, objection.status, new RpcError("forbidden", objection.reason));
    else if (request.url?.split("?")[0] === "/rpc") sockets.handleUpgrade(request, stream, head, serve);
    else refuse(stream, 404, new RpcError("invalidRequest", "Open a WebSocket at /rpc."));
  });

  const pings = setInterval(() => {
    for (const socket of sockets.clients) {
      if (silent.has(socket) && !socket.isPaused) socket.terminate();
      else socket.ping();
      silent.add(socket);
    }
  }, PING_MS).unref();

  return {
    get count() {
      return sockets.clients.size;
    },
    stopReading() {
      isReading = false;
    },
    close() {
      clearInterval(pings);
      for (const socket of sockets.clients) {
        socket.close(GOING_AWAY, "The server is stopping.");
        setTimeout(() => socket.terminate(), CLOSING_MS).unref();
      }
    },
  };
}

/** Some HTTP clients, such as Java's, offer HTTP/2 with every request. Node has taken that for an upgrade already. */
function answerAsHttp(listener: Server, request: IncomingMessage, stream: Duplex, head: Buffer): void {
  const { upgrade, ...headers } = request.headersDistinct;
  const fields = Object.entries(headers).flatMap(([name, values = []]) =>
    values.map((value) => `${name}: ${value}\r\n`),
  );
  const start = `${request.method} ${request.url} HTTP/${request.httpVersion}\r\n${fields.join("")}\r\n`;
  stream.unshift(Buffer.concat([Buffer.from(start, "latin1"), head]));
  listener.emit("connection", stream);
}

function refuse(stream: Duplex, status: number, error: RpcError): void {
  const body = errorReply(error);
  const headers = `Connection: close\r\nContent-Type: application/json\r\nContent-Length: ${Buffer.byteLength(body)}`;
  stream.on("error", () => {});
  stream.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n${headers}\r\n\r\n${body}`, () => stream.destroy());
}
