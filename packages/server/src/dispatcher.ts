import { nextTick } from "node:process";
import { isContainer, suggest } from "@turnlog/base";
import { MAX_BATCH_REPLY_LENGTH } from "./limits.ts";
import type { Registry } from "./matches/registry.ts";
import { type Caller, RequestContext } from "./matches/request-context.ts";
import { Deferred, type Method } from "./methods/method.ts";
import { badParams, RpcError } from "./rpc/errors.ts";
import { batchReply, errorReply, resultReply } from "./rpc/replies.ts";
import { type Request, readRequests } from "./rpc/requests.ts";

/** A notification gets no answer, so it has nothing to wait for. */
const NOBODY_LISTENS = AbortSignal.abort();
/** In the queue, this stands beside the ids of matches. */
const TRUSTED = Symbol("the trusted caller");
const TOO_LARGE = "The replies to this batch have grown too large, so this request was not run. Send it again.";

/** The text of a reply, if there is one. That to a `wait` may come later. */
type Reply = string | undefined | Deferred<string>;

/** Takes each message to its methods, in the turn of the matches that it names. */
export class Dispatcher {
  readonly #running = new Set<Promise<unknown>>();
  #isClosed = false;

  constructor(
    private readonly registry: Registry,
    private readonly methods: ReadonlyMap<string, Method>,
    private readonly operatorToken: string | undefined,
    private readonly ready: Promise<unknown>,
  ) {}

  /** `onRun` is called once the message's requests have run, though a `wait` among them is still to be answered. */
  handle(message: string | Uint8Array, caller: Caller, onRun?: () => void): Promise<string | undefined> {
    const { registry } = this;
    const parsed = readRequests(message);
    const requests = [parsed].flat();
    const matches = [...new Set(requests.flatMap(matchNamedBy))];
    const wasClosed = this.#isClosed;
    return new Promise((resolve, reject) => {
      const run = async (): Promise<void> => {
        const replies: Reply[] = [];
        let length = 0;
        for (const request of requests) {
          if (replies.length > 0)
            for (const id of matchNamedBy(requests[replies.length - 1])) await registry.answerWaits(id);
          const objection = length > MAX_BATCH_REPLY_LENGTH ? new RpcError("limitExceeded", TOO_LARGE) : undefined;
          const stopped = wasClosed ? new RpcError("internalError", "The server has stopped.") : undefined;
          const reply = await this.#answer(request, caller, stopped ?? objection);
          if (typeof reply === "string") length += reply.length;
          replies.push(reply);
        }
        const texts = Promise.all(replies.map((reply) => (reply instanceof Deferred ? reply.promise : reply)));
        resolve(texts.then((all) => (Array.isArray(parsed) ? batchReply(all) : all[0])));
        this.#running.delete(running);
        onRun?.();
        // By the next tick the reply has reached its transport, so the updates that it causes follow it.
        await new Promise(nextTick);
        for (const id of matches) await registry.announce(id);
      };
      const afterStart = (): Promise<void> => this.ready.then(run, run);
      const running = registry.queue.run(caller.trusted ? [TRUSTED, ...matches] : matches, afterStart).catch(reject);
      this.#running.add(running);
    });
  }

  /** Takes no more messages. Gives a promise if some that it has taken are still to be run. */
  stop(): Promise<unknown> | undefined {
    this.#isClosed = true;
    return this.#running.size > 0 ? Promise.all(this.#running) : undefined;
  }

  async #answer(request: Request, caller: Caller, objection: RpcError | undefined): Promise<Reply> {
    if ("error" in request) return errorReply(request.error, request.id);
    const { id, method: name } = request;
    const { token, params } = splitToken(request.params, caller.token);
    const signal = id === undefined && name === "wait" ? NOBODY_LISTENS : caller.signal;
    const identity = { ...caller, signal, token: typeof token === "string" ? token : undefined };
    const context = new RequestContext(this.registry, identity, this.operatorToken);
    const fail = (thrown: unknown): string => errorReply(context.explain(thrown), id);
    let reply: Reply;
    try {
      if (objection) throw objection;
      const method = this.#methodNamed(name);
      if (token !== identity.token) throw badParams("token: expected a string");
      const result = await this.registry.retrying(() => method(params, context));
      const succeed = (value: object | string): string => resultReply(id ?? "null", value);
      reply = result instanceof Deferred ? new Deferred(result.promise.then(succeed).catch(fail)) : succeed(result);
    } catch (thrown) {
      reply = fail(thrown);
      // The change may have been kept all the same, and a server is not notified of its own.
      if (thrown instanceof RpcError && thrown.kind === "storageFailed")
        for (const match of matchNamedBy(request)) this.registry.refresh(match);
    }
    return id === undefined ? undefined : reply;
  }

  #methodNamed(name: string): Method {
    const method = this.methods.get(name);
    if (method) return method;
    throw new RpcError("methodNotFound", `There is no such method. ${suggest(name, this.methods.keys(), "methods")}`);
  }
}

function matchNamedBy(request: Request): string[] {
  const match = "params" in request && isContainer(request.params) && request.params.match;
  return typeof match === "string" ? [match] : [];
}

/** Any call may carry its token as a parameter, in place of the one that came with its message. */
function splitToken(given: object, bearer: string | undefined): { token: unknown; params: object } {
  if (!isContainer(given) || !Object.hasOwn(given, "token")) return { token: bearer, params: given };
  const { token, ...params } = given;
  return { token: token ?? bearer, params };
}
