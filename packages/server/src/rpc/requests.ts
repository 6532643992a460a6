import { counted, isContainer, messageOf } from "@turnlog/base";
import { MAX_BATCH } from "../limits.ts";
import { RpcError } from "./errors.ts";

/** A well-formed request. `id` is JSON text, and a notification has none. */
type Call = { readonly id: string | undefined; readonly method: string; readonly params: object };

/** A request that cannot be run. It is answered even without an id, since it is no notification either. */
type BadRequest = { readonly id: string; readonly error: RpcError };

export type Request = Call | BadRequest;

/** A message that does nothing and gets no reply. Once it has been handled, so have those before it. */
export const MARKER = '{"jsonrpc":"2.0","method":"rpc.marker"}';

const UTF8 = new TextDecoder("utf-8", { fatal: true });
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** The request in a message, or the list of them in a batch. */
export function readRequests(message: string | Uint8Array): Request | Request[] {
  let text: string;
  let json: unknown;
  try {
    text = typeof message === "string" ? message : UTF8.decode(message);
    json = JSON.parse(text);
  } catch (error) {
    return { id: "null", error: new RpcError("parseError", `The message is not JSON: ${messageOf(error)}`) };
  }
  if (!Array.isArray(json)) return readRequest(json, () => parseKeepingDigits(text).id);
  if (json.length === 0) return invalid("A batch needs at least one request.");
  if (json.length > MAX_BATCH) {
    const error = new RpcError("limitExceeded", `A batch may hold at most ${counted(MAX_BATCH, "request")}.`);
    return { id: "null", error };
  }
  let written: Written | undefined;
  return json.map((request, index) =>
    readRequest(request, () => {
      written ??= parseKeepingDigits(text);
      return written[index].id;
    }),
  );
}

function readRequest(request: unknown, digitsOfId: () => string): Request {
  if (!isContainer(request) || Array.isArray(request)) return invalid("A request is a JSON object.");
  const { jsonrpc, method, params = {}, id: value } = request;
  if (isContainer(value) || typeof value === "boolean") return invalid('"id" must be a string, a number or null.');
  const mayBeRounded = typeof value === "number" && !Number.isSafeInteger(value);
  const id: string | undefined = mayBeRounded ? digitsOfId() : JSON.stringify(value);
  if (jsonrpc !== "2.0") return invalid('A request needs "jsonrpc": "2.0".', id);
  if (typeof method !== "string") return invalid('A request needs a "method", as a string.', id);
  if (!isContainer(params)) return invalid('"params" must be an object, or left out.', id);
  return { id, method, params };
}

function invalid(reason: string, id = "null"): BadRequest {
  return { id, error: new RpcError("invalidRequest", reason) };
}

type Written = { readonly id: string; readonly [index: number]: { readonly id: string } };

/** Parses valid JSON with each number as the text that it was written in. */
function parseKeepingDigits(text: string): Written {
  return JSON.parse(text.replace(STRING_OR_NUMBER, (token) => (token.startsWith('"') ? token : `"${token}"`)));
}
