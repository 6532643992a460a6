import type { IncomingMessage } from "node:http";
import type { HttpBindings } from "@hono/node-server";
import { MAX_MESSAGE_BYTES } from "@turnlog/client/internal";
import { type Context, Hono } from "hono";
import { cors } from "hono/cors";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { RpcError } from "../rpc/errors.ts";
import { errorReply, TOO_LARGE_REPLY } from "../rpc/replies.ts";
import type { GameServer } from "../server.ts";
import { type Access, isLoopback, objectionTo } from "./browser-guard.ts";
import type { RateLimit } from "./rate-limit.ts";

const DRAIN_MS = 2000;
const BEARER = /^Bearer +(\S+)$/i;
const WRONG_ROUTE_REPLY = errorReply(new RpcError("invalidRequest", "Send requests with POST to /rpc."));
const NO_SUCH_PAGE =
  '<!doctype html><title>No such page</title><p>There is no page at this address. <a href="/">See the games</a>.';
const PREFLIGHT_SECONDS = 3600;
const PAGE_HEADERS = { "cache-control": "no-cache", "x-frame-options": "DENY", "x-content-type-options": "nosniff" };

type App = Hono<{ Bindings: HttpBindings }>;

/** What the routes need to know of the listener. */
export interface Site {
  readonly access: Access;
  readonly rates: RateLimit;
  isCrowded(): boolean;
  readonly page?: string;
}

/** The routes. Every error has a JSON-RPC body, whatever its status. */
export function createApp(server: GameServer, { access, rates, isCrowded, page }: Site): App {
  const allowPages = cors({ origin: [...access.origins], allowMethods: ["POST"], maxAge: PREFLIGHT_SECONDS });
  const app = new Hono<{ Bindings: HttpBindings }>()
    // A load balancer calls it by any name, and it tells nothing.
    .get("/health", (context) => {
      const ok = server.isHealthy();
      return context.json({ ok }, ok ? 200 : 503);
    })
    .use(async (context, next) => {
      const objection = objectionTo(context.env.incoming, access);
      if (!objection) return access.origins.length > 0 ? allowPages(context, next) : next();
      const kind = objection.status === 403 ? "forbidden" : "invalidRequest";
      return send(context, errorReply(new RpcError(kind, objection.reason)), objection.status);
    })
    .post("/rpc", async (context) => {
      const { incoming, outgoing } = context.env;
      const hangUp = new AbortController();
      outgoing.once("close", () => outgoing.writableEnded || hangUp.abort());
      const body = await readBody(incoming);
      if (!body) return send(context, TOO_LARGE_REPLY, 413);
      const identity = identityOf(incoming, access);
      if (!rates.admits(identity.address)) {
        context.header("retry-after", "1");
        return send(context, rates.refusalOf(body), 429);
      }
      const reply = await server.handle(body, { ...identity, signal: hangUp.signal });
      if (isCrowded()) context.header("connection", "close");
      return reply === undefined ? context.body(null, 204) : send(context, reply, 200);
    })
    .all("/rpc", (context) => {
      context.header("allow", "POST");
      return send(context, WRONG_ROUTE_REPLY, 405);
    })
    .notFound((context) => {
      const isPerson = page !== undefined && context.req.header("accept")?.includes("text/html");
      return isPerson ? context.html(NO_SUCH_PAGE, 404) : send(context, WRONG_ROUTE_REPLY, 404);
    });
  if (page !== undefined) app.get("/", (context) => context.html(page, 200, PAGE_HEADERS));
  return app;
}

/**
 * On loopback a caller is a program of this machine, which is held to no share, or a proxy. That adds its own caller's
 * address to `X-Forwarded-For`, after any that the caller made up. From other machines the header cannot be believed.
 */
export function identityOf({ headers, socket }: IncomingMessage, access: Access): { token?: string; address?: string } {
  const token = BEARER.exec(headers.authorization ?? "")?.[1];
  const forwarded = headers["x-forwarded-for"]?.toString().split(",").at(-1)?.trim();
  const address = isLoopback(access.address) ? forwarded : (socket.remoteAddress ?? "");
  return { token, address: address === undefined ? undefined : networkOf(address) };
}

/** One IPv6 subscriber has a whole network of 64 bits to pick addresses from. */
function networkOf(address: string): string {
  if (address.includes(".")) return address;
  const [head, tail = []] = address.split("::").map((part) => part.split(":").filter(Boolean));
  return [...head, ...Array(Math.max(0, 8 - head.length - tail.length)).fill("0"), ...tail].slice(0, 4).join(":");
}

function send(context: Context, reply: string, status: ContentfulStatusCode): Response {
  return context.body(reply, status, { "content-type": "application/json" });
}

/**
 * `undefined` if the body is too large or is cut off. Unlike hono's `bodyLimit`, this first drains the excess for a
 * while: many clients read nothing until they have sent everything, and would see only a broken connection.
 */
function readBody(incoming: IncomingMessage): Promise<Buffer | undefined> {
  return new Promise((resolve) => {
    const chunks: Buffer[] = [];
    const declared = Number(incoming.headers["content-length"] ?? 0);
    let length = 0;
    let draining: NodeJS.Timeout | undefined;
    const finish = (body?: Buffer): void => {
      clearTimeout(draining);
      resolve(body);
    };
    const checkSize = (): void => {
      if (Math.max(declared, length) > MAX_MESSAGE_BYTES) draining ??= setTimeout(finish, DRAIN_MS);
    };
    checkSize();
    incoming.on("data", (chunk: Buffer) => {
      length += chunk.length;
      checkSize();
      if (!draining) chunks.push(chunk);
    });
    incoming.on("end", () => finish(draining ? undefined : Buffer.concat(chunks))).on("close", () => finish());
  });
}
