import { isIP } from "node:net";
import type { HonoRequest } from "hono";

const LOOPBACK_NAMES = ["localhost", "127.0.0.1", "::1"];
const HOST_HEADER = /^(?:\[([^\]]+)\]|([^:]+))(?::\d+)?$/;
const JSON_TYPE = /^application\/json\s*(;|$)/i;

/** Why a request is turned away before its body is read. */
export type Objection = { readonly status: 403 | 415; readonly reason: string };

/** Whether only this machine can reach an address. */
export function isLoopback(address: string): boolean {
  return address === "::1" || address.startsWith("127.");
}

/**
 * Keeps out web pages, which a browser lets send requests to any address. A page cannot hide its Origin, cannot
 * send JSON to another site without asking first, and gives its own name as the Host if it points that name at us.
 */
export function objectionTo(
  request: HonoRequest,
  address: string,
  hostNames: readonly string[],
): Objection | undefined {
  if (request.header("origin") !== undefined) {
    return { status: 403, reason: "Requests from web pages are refused: this one has an Origin header." };
  }
  const [, bracketed, plain] = HOST_HEADER.exec(request.header("host") ?? "") ?? [];
  const name = (bracketed ?? plain ?? "").toLowerCase();
  const isKnown = [...LOOPBACK_NAMES, ...hostNames].some((known) => known.toLowerCase() === name);
  // Behind a router or in a container the server cannot know its own addresses; and only a name can be re-pointed.
  if (!isKnown && (isLoopback(address) || !isIP(name))) {
    return { status: 403, reason: "The Host header is not a name of this server. Add it with --allow-host." };
  }
  if (request.method === "POST" && !JSON_TYPE.test(request.header("content-type") ?? "")) {
    return { status: 415, reason: 'Send "Content-Type: application/json".' };
  }
}
