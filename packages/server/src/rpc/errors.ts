import { ERROR_CODES } from "@turnlog/client/internal";

/** An error whose message is fit for the client. Its `cause`, if it has one, is for whoever runs the server. */
export class RpcError extends Error {
  override name = "RpcError";
  readonly code: number;

  constructor(
    readonly kind: keyof typeof ERROR_CODES,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
    this.code = ERROR_CODES[kind];
  }
}

export function badParams(reason: string): RpcError {
  return new RpcError("invalidParams", `Bad params: ${reason}`);
}

export function forbidden(reason: string): RpcError {
  return new RpcError("forbidden", reason);
}

/** The cause names paths, and may quote the record, so it goes only to the log. */
export function storageFailed(cause: unknown): RpcError {
  return new RpcError("storageFailed", "The match cannot be read or stored. The server's log says why.", { cause });
}
