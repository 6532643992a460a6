/**
 * A JSON-RPC 2.0 server through which programs in any language create and play matches, on stdio, HTTP or WebSocket.
 * @packageDocumentation
 */

export { ERROR_CODES } from "@turnlog/client/internal";
export type { Caller } from "./matches/request-context.ts";
export { createServer, type GameServer, type ServerOptions, type ServerSettings } from "./server.ts";
export { type HttpListener, type HttpOptions, serveHttp } from "./transports/http.ts";
export { type StdioOptions, serveStdio } from "./transports/stdio.ts";
