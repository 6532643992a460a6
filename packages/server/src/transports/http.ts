import { once } from "node:events";
import { InputError } from "turnlog";
import { messageOf } from "#engine";
import { systemCode } from "#files";
import { MAX_KEPT_CONNECTIONS } from "../limits.ts";
import type { GameServer } from "../server.ts";
import { isLoopback } from "./browser-guard.ts";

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
}

/** A server listening for HTTP. */
export interface HttpListener {
  /** Where to post requests, such as `http://127.0.0.1:8080/rpc`. */
  readonly url: string;
  /** The port that it took. */
  readonly port: number;
  /** Whether only this machine can reach it. */
  readonly isLocal: boolean;
  /** Stops listening and drops every connection. The matches stay open. */
  close(): Promise<void>;
}

/** Serves `POST /rpc`. `create` and `fork` return tokens, and every other call on a match needs one. */
export async function serveHttp(server: GameServer, options: HttpOptions): Promise<HttpListener> {
  const { host = "127.0.0.1", allowedHosts = [] } = options;
  // Node would take an empty address for all of them.
  if (host === "") throw new InputError("The address to listen on is empty.");
  // Loaded here, so that a server on stdio starts without them.
  const [{ createServer }, { getRequestListener }, { createApp }] = await Promise.all([
    import("node:http"),
    import("@hono/node-server"),
    import("./http-app.ts"),
  ]);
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
  const hostNames = [host, address, ...allowedHosts];
  const app = createApp(server, { address, hostNames, isCrowded: () => connections > MAX_KEPT_CONNECTIONS });
  listener.on("request", getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  // A connection that cannot be accepted, as when descriptors run out, must not end the others.
  listener.on("error", () => {});
  return {
    url: `http://${family === "IPv6" ? `[${address}]` : address}:${port}/rpc`,
    port,
    isLocal: isLoopback(address),
    async close() {
      listener.close().closeAllConnections();
      await once(listener, "close");
    },
  };
}
