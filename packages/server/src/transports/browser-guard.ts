import type { IncomingMessage } from "node:http";
import { isIP } from "node:net";
import { InputError } from "@turnlog/base";

const LOOPBACK_NAMES = ["localhost", "127.0.0.1", "::1"];
const HOST_HEADER = /^(?:\[([^\]]+)\]|([^:]+))(?::\d+)?$/;
const JSON_TYPE = /^application\/json\s*(;|$)/i;

/** Why a request is turned away before its body is read. */
export type Objection = { readonly status: 403 | 415; readonly reason: string };

/** Whether only this machine can reach an address. */
export function isLoopback(address: string): boolean {
  return address === "::1" || address.startsWith("127.");
}

/** By what names, and from what pages, a listener may be called. */
export interface Access {
  readonly address: string;
  readonly hostNames: readonly string[];
  /** As `parseOrigin` gives them. */
  readonly origins: readonly string[];
  /** Whether the pages that it serves itself may call it. */
  readonly allowsOwnOrigin: boolean;
}

/** An origin as a browser writes it. */
export function parseOrigin(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.host && !url.host.includes("*") && ["", "/"].includes(url.pathname + url.search + url.hash)) {
    return `${url.protocol}//${url.host}`;
  }
  throw new InputError(`"${text}" is not an origin. Write one as https://example.com or http://localhost:5173.`);
}

/**
 * Keeps out web pages, which a browser lets send requests to any address. A page cannot hide its Origin, cannot
 * send JSON to another site without asking first, and gives its own name as the Host if it points that name at us.
 */
export function objectionTo({ headers, method }: IncomingMessage, access: Access): Objection | undefined {
  const { origin, host = "" } = headers;
  const isOwn = access.allowsOwnOrigin && (origin === `http://${host}` || origin === `https://${host}`);
  if (origin !== undefined && !isOwn && !access.origins.includes(origin)) {
    return { status: 403, reason: "Requests from web pages are refused, unless --allow-origin names their Origin." };
  }
  const [, bracketed, plain] = HOST_HEADER.exec(host) ?? [];
  const name = (bracketed ?? plain ?? "").toLowerCase();
  const isKnown = [...LOOPBACK_NAMES, ...access.hostNames].some((known) => known.toLowerCase() === name);
  // Behind a router or in a container the server cannot know its own addresses; and only a name can be re-pointed.
  if (!isKnown && (isLoopback(access.address) || !isIP(name))) {
    return { status: 403, reason: "The Host header is not a name of this server. Add it with --allow-host." };
  }
  if (method === "POST" && !JSON_TYPE.test(headers["content-type"] ?? "")) {
    return { status: 415, reason: 'Send "Content-Type: application/json".' };
  }
}
