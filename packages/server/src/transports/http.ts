import { once } from "node:events";
import { createServer } from "node:http";
import { setImmediate } from "node:timers/promises";
import { getRequestListener } from "@hono/node-server";
import { InputError, messageOf } from "@turnlog/base";
import { systemCode } from "@turnlog/base/node";
import { DEFAULT_MAX_CONNECTIONS, DEFAULT_MAX_RATE, MAX_KEPT_CONNECTIONS } from "../limits.ts";
import type { GameServer } from "../server.ts";
import { isLoopback, parseOrigin } from "./browser-guard.ts";
import type { Endpoint } from "./endpoint.ts";
import { type App, createApp } from "./http-app.ts";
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
}

/** What a tool that is built on the server adds. */
export interface SiteOptions extends HttpOptions {
  /** Let the pages that it serves itself connect. */
  readonly allowsOwnOrigin?: boolean;
  /** Adds routes, behind the check of `Host` and `Origin`. They run outside the isolation, so they must run no rules. */
  addRoutes?(app: App): void;
}

/** A server listening for HTTP. */
export interface HttpListener {
  /** Where to post requests, such as `http://127.0.0.1:8080/rpc`. With `ws:` it is where to open a WebSocket. */
  readonly url: string;
  /** The port that it took. */
  readonly port: number;
  /** Whether only this machine can reach it. */
  readonly isLocal: boolean;
  /** Stops listening and drops every connection. The matches stay open. */
  close(): Promise<void>;
}

export interface SiteListener extends HttpListener {
  /** Takes no more connections or WebSocket messages while `work` runs, but sends the replies. Then it closes. */
  closeAfter(work: () => Promise<void>): Promise<void>;
}

/** Serves `/rpc`, by POST and WebSocket. `create` and `fork` return tokens, and every other call on a match needs one. */
export function serveHttp(server: GameServer, options: HttpOptions): Promise<HttpListener> {
  return listen(server, options);
}

/** As `serveHttp`, for any server and with more routes. */
export async function listen(server: Endpoint, options: SiteOptions): Promise<SiteListener> {
  const { host = "127.0.0.1", allowedHosts = [], allowsOwnOrigin = false, addRoutes } = options;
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
  const access = { address, hostNames: [host, address, ...allowedHosts], origins, allowsOwnOrigin };
  const webSockets = acceptWebSockets(listener, server, { access, rates });
  const isCrowded = (): boolean => connections - webSockets.count > MAX_KEPT_CONNECTIONS;
  const app = createApp(server, { access, rates, isCrowded, addRoutes });
  listener.on("request", getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  // A connection that cannot be accepted, as when descriptors run out, must not end the others.
  listener.on("error", () => {});
  const closeAfter = async (work: () => Promise<void>): Promise<void> => {
    const closed = once(listener.close(), "close");
    webSockets.stopReading();
    await work();
    await setImmediate();
    listener.closeAllConnections();
    webSockets.close();
    await closed;
  };
  return {
    url: `http://${family === "IPv6" ? `[${address}]` : address}:${port}/rpc`,
    port,
    isLocal,
    close: () => closeAfter(async () => {}),
    closeAfter,
  };
}
