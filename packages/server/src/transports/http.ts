import { once } from "node:events";
import { createServer } from "node:http";
import { setImmediate } from "node:timers/promises";
import { getRequestListener } from "@hono/node-server";
import { InputError, messageOf } from "@turnlog/base";
import { systemCode } from "@turnlog/base/node";
import { DEFAULT_MAX_CONNECTIONS, DEFAULT_MAX_RATE, MAX_KEPT_CONNECTIONS } from "../limits.ts";
import type { GameServer } from "../server.ts";
import { isLoopback, parseOrigin } from "./browser-guard.ts";
import { createApp } from "./http-app.ts";
import { RateLimit } from "./rate-limit.ts";
import { acceptWebSockets } from "./websocket.ts";

/** Long enough that a bot which thinks between requests keeps its connection. */
const KEEP_ALIVE_MS = 120_000;
/** Room for the players of many matches to connect at once. */
const BACKLOG = 4096;

const REASONS: Readonly<Record<string, string>> = {
  EACCES: "permission denied",
  EADDRINUSE: "the port is in use",
  EADDRNOTAVAIL: "that is not an address of this machine",
};

/** Where to listen. */
export interface HttpOptions {
  /** 0 takes any free port. */
  readonly port: number;
  /** The address to listen on. By default 127.0.0.1, which only this machine can reach. */
  readonly host?: string;
  /** More names that clients may call the server by, in the Host header. */
  readonly allowedHosts?: readonly string[];
  /** The web pages that may connect, such as `https://example.com`. By default, none. */
  readonly allowedOrigins?: readonly string[];
  /** The most connections at once. By default 20,000, and on loopback any number. */
  readonly maxConnections?: number;
  /** The most messages a second from one address, over time. By default 2,000, and on loopback any number. */
  readonly maxRate?: number;
  /** The HTML of a page to serve at `/`. It may connect without being named in `allowedOrigins`. */
  readonly page?: string;
}

/** A server listening for HTTP. */
export interface HttpListener {
  /** Where to post requests, such as `http://127.0.0.1:8080/rpc`. With `ws:` it is where to open a WebSocket. */
  readonly url: string;
  /** The port that it took. */
  readonly port: number;
  /** Whether only this machine can reach it. */
  readonly isLocal: boolean;
  /**
   * Stops listening and drops every connection. The matches stay open. Until `last` has resolved, as when it closes the
   * server, the replies to the messages that were read are still sent.
   */
  close(last?: Promise<void>): Promise<void>;
}

/** Serves `/rpc`, by POST and WebSocket. `create` and `fork` return tokens, and every other call on a match needs one. */
export async function serveHttp(server: GameServer, options: HttpOptions): Promise<HttpListener> {
  const { host = "127.0.0.1", allowedHosts = [], page } = options;
  const origins = (options.allowedOrigins ?? []).map(parseOrigin);
  // Node would take an empty address for all of them.
  if (host === "") throw new InputError("The address to listen on is empty.");
  const listener = createServer({ keepAliveTimeout: KEEP_ALIVE_MS });
  try {
    await once(listener.listen({ port: options.port, host, backlog: BACKLOG }), "listening");
  } catch (error) {
    const reason = REASONS[systemCode(error) ?? ""] ?? messageOf(error);
    throw new InputError(`Cannot listen on ${host}, port ${options.port}: ${reason}.`, { cause: error });
  }
  const bound = listener.address();
  if (bound === null || typeof bound === "string") throw new TypeError("A server on a port has an IP address.");
  const { address, family, port } = bound;
  let connections = 0;
  listener.on("connection", (socket) => {
    connections++;
    socket.once("close", () => connections--);
  });
  const isLocal = isLoopback(address);
  const { maxConnections = isLocal ? Number.POSITIVE_INFINITY : DEFAULT_MAX_CONNECTIONS } = options;
  listener.maxConnections = maxConnections;
  const rates = new RateLimit(options.maxRate ?? (isLocal ? Number.POSITIVE_INFINITY : DEFAULT_MAX_RATE));
  const access = { address, hostNames: [host, address, ...allowedHosts], origins, allowsOwnOrigin: page !== undefined };
  const webSockets = acceptWebSockets(listener, server, { access, rates });
  const isCrowded = (): boolean => connections - webSockets.count > MAX_KEPT_CONNECTIONS;
  const app = createApp(server, { access, rates, isCrowded, page });
  listener.on("request", getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  // A connection that cannot be accepted, as when descriptors run out, must not end the others.
  listener.on("error", () => {});
  const close = async (last?: Promise<void>): Promise<void> => {
    const closed = once(listener.close(), "close");
    webSockets.stopReading();
    await last;
    await setImmediate();
    listener.closeAllConnections();
    webSockets.close();
    await closed;
  };
  return { url: `http://${family === "IPv6" ? `[${address}]` : address}:${port}/rpc`, port, isLocal, close };
}
