import { MAX_MESSAGE_BYTES } from "@turnlog/client/internal";
import { RpcError } from "./errors.ts";

// An id is passed as JSON text, so that a number too long for a double goes back exactly as it came.

export function resultReply(id: string, result: object | string): string {
  return `{"jsonrpc":"2.0","id":${id},"result":${jsonOf(result)}}`;
}

export function errorReply({ code, message }: RpcError, id = "null"): string {
  return `{"jsonrpc":"2.0","id":${id},"error":${JSON.stringify({ code, message })}}`;
}

export function notification(method: string, params: object | string): string {
  return `{"jsonrpc":"2.0","method":"${method}","params":${jsonOf(params)}}`;
}

/** A string is JSON text already, as a worker sends what is large. */
function jsonOf(value: object | string): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** The reply to a batch, from those to its requests. A batch of notifications has none. */
export function batchReply(all: readonly (string | undefined)[]): string | undefined {
  const replies = all.filter((reply) => reply !== undefined);
  return replies.length > 0 ? `[${replies.join(",")}]` : undefined;
}

export const TOO_LARGE_REPLY: string = errorReply(
  new RpcError("limitExceeded", `The message is larger than the limit of ${MAX_MESSAGE_BYTES} bytes.`),
);
