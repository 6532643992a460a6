import { InputError, messageOf } from "@turnlog/base";
import { ERROR_CODES } from "@turnlog/client/internal";

/** An error whose message is fit for the client. Its `cause`, if it has one, is for whoever runs the server. */
export class RpcError extends Error {
  override name = "RpcError";
  readonly code: number;

  constructor(kind: keyof typeof ERROR_CODES, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = ERROR_CODES[kind];
  }
}

export function badParams(reason: string): RpcError {
  return new RpcError("invalidParams", `Bad params: ${reason}`);
}

/** The warning about a match that was left open and cannot be read. */
export function cannotGoOn(id: string, error: unknown): InputError {
  const cause = error instanceof RpcError ? error.cause : error;
  return new InputError(`Match ${id} cannot go on: ${messageOf(cause)}`, { cause });
}
