import { isContainer, suggest } from "@turnlog/base";
import type { Viewer } from "@turnlog/engine";
import type { MatchRegistry } from "./matches/match-registry.ts";
import type { OpenMatch } from "./matches/open-match.ts";
import { RequestContext, type TrackedCaller } from "./matches/request-context.ts";
import { METHODS } from "./methods/index.ts";
import type { Method } from "./methods/method.ts";
import { badParams, RpcError } from "./rpc/errors.ts";
import { explain } from "./rpc/explain.ts";
import type { Request } from "./rpc/requests.ts";
import { answer, type Reply } from "./rpc/respond.ts";

/** What a tool that is built on the server changes about it. */
export interface Extension {
  /** The only methods that are served. By default, `METHODS`. */
  readonly methods?: Readonly<Record<string, Method>>;
  /** More fields for each `update`. `from` is the last step that the subscriber already has. */
  extendUpdate?(open: OpenMatch, viewer: Viewer, from: number): object;
  /** Whether a match still waits for someone to take a seat. Its clocks stand until then. */
  hasEmptySeat?(open: OpenMatch): boolean;
}

/** A notification gets no answer, so it has nothing to wait for. */
const NOBODY_LISTENS = AbortSignal.abort();

/** Takes each request to its method. */
export class Dispatcher {
  readonly #methods: ReadonlyMap<string, Method>;
  #isClosed = false;

  constructor(
    readonly registry: MatchRegistry,
    private readonly onError: (error: unknown) => void,
    methods: Extension["methods"] = METHODS,
  ) {
    this.#methods = new Map(Object.entries(methods));
  }

  /** Runs a request as the job of that name. Once its reply is on the way, call `registry.announce`. */
  answer(request: Request, caller: TrackedCaller, job = ""): Reply {
    return answer(request, ({ id, method: name, params: given }) => {
      const { token, params } = splitToken(given, caller.token);
      const signal = id === undefined && name === "wait" ? NOBODY_LISTENS : caller.signal;
      const { trusted, notify, subscriber } = caller;
      const context = new RequestContext(this.registry, job, {
        trusted,
        signal,
        notify,
        subscriber,
        token: typeof token === "string" ? token : undefined,
      });
      return {
        run: () => {
          if (this.#isClosed) throw new RpcError("internalError", "The server has stopped.");
          const method = this.#methodNamed(name);
          if (token !== context.caller.token) throw badParams("token: expected a string");
          const { monitor } = this.registry;
          if (monitor.owed?.request === job) return monitor.owed.result;
          monitor.begin(job);
          return method(params, context);
        },
        explain: (thrown) => explain(thrown, context.seesSecrets, this.onError),
      };
    });
  }

  close(): void {
    if (!this.#isClosed) this.registry.suspend();
    this.#isClosed = true;
  }

  #methodNamed(name: string): Method {
    const method = this.#methods.get(name);
    if (method) return method;
    throw new RpcError("methodNotFound", `There is no such method. ${suggest(name, this.#methods.keys(), "methods")}`);
  }
}

/** Any call may carry its token as a parameter, in place of the one that came with its message. */
function splitToken(given: object, bearer: string | undefined): { token: unknown; params: object } {
  if (!isContainer(given) || !Object.hasOwn(given, "token")) return { token: bearer, params: given };
  const { token, ...params } = given;
  return { token: token ?? bearer, params };
}
