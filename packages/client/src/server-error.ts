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
