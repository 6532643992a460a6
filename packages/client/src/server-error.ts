/** The `code` of each error that the server can answer with. The first five are JSON-RPC's own. */
export const ERROR_CODES = {
  /** The message is not JSON in UTF-8. */
  parseError: -32700,
  /** It is JSON, but not a JSON-RPC 2.0 request. */
  invalidRequest: -32600,
  /** There is no such method. */
  methodNotFound: -32601,
  /** A parameter is missing, unknown or wrong: a game, a setup or a seat too. */
  invalidParams: -32602,
  /** A fault in the server. */
  internalError: -32603,
  /** No open match has that id. */
  unknownMatch: -32001,
  /** The token is missing, or does not allow this; or the request may have come from a web page. */
  forbidden: -32002,
  /** The request goes past one of the server's limits. */
  limitExceeded: -32003,
  /** The game's own code threw, or was stopped for taking too much time or memory. */
  ruleFailed: -32004,
  /** The match's files cannot be read or written. */
  storageFailed: -32005,
} as const;

/** An error that a server answered with, or a call that got no answer. */
export class ServerError extends Error {
  override name = "ServerError";

  constructor(
    message: string,
    /** The JSON-RPC error's code. There is none if the connection failed. */
    readonly code?: number,
  ) {
    super(message);
  }
}
