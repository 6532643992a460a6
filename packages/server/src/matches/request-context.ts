import type { Viewer } from "@turnlog/engine";
import { assertViewer } from "@turnlog/engine/internal";
import type { PreparedReply } from "../monitor.ts";
import { badParams, RpcError } from "../rpc/errors.ts";
import type { MatchRegistry } from "./match-registry.ts";
import type { OpenMatch } from "./open-match.ts";
import type { Subscriber } from "./subscriptions.ts";
import { type Role, roleOf } from "./tokens.ts";

const NO_TOKEN = 'This needs a token from create, sent as "Authorization: Bearer TOKEN" or as the parameter "token".';

/** Who sent a message. */
export interface Caller {
  /** The host of every match, who needs no token and is given none: the other end of stdio. */
  readonly trusted?: boolean;
  /** The bearer token that came with the message. */
  readonly token?: string;
  /** Ends the caller's waits and subscriptions, as when it hangs up. */
  readonly signal?: AbortSignal;
  /** Sends the caller a notification. To `subscribe` it needs this and `signal`, the same for all its messages. */
  readonly notify?: (text: string) => void;
}

/** A caller whose subscriptions are to outlast the process. */
export type TrackedCaller = Caller & { readonly subscriber?: Subscriber };

/** What a method is given: the caller, and the matches. Every check of what a caller may see or do is here. */
export class RequestContext {
  /** Who the caller has proved to be, once it has named a match. */
  role: Role | undefined;

  constructor(
    readonly registry: MatchRegistry,
    /** The request's name as a job. */
    private readonly job: string,
    readonly caller: TrackedCaller,
  ) {}

  /** Whether the caller may list every match, and close any. */
  get isOperator(): boolean {
    const { trusted, token } = this.caller;
    return trusted === true || (token !== undefined && this.registry.isOperatorToken(token));
  }

  /** Whether the caller may be told what a rule threw, which may quote the state or an event, secrets and all. */
  get seesSecrets(): boolean {
    return this.role === "host" || this.role === undefined;
  }

  /** Call it just before a change is kept, so that the request is not run again if the process is killed then. */
  prepareReply(match: string, revision: PreparedReply["revision"], result: object): void {
    this.registry.monitor.prepare?.({ request: this.job, match, revision, result });
  }

  asHost(id: string): OpenMatch {
    const open = this.#enter(id);
    if (this.role === "host") return open;
    throw new RpcError("forbidden", "This needs the host's token.");
  }

  /** A seat's token may look as that seat, which it need not name, or as the public. A spectator's is the public. */
  asViewer(id: string, named: Viewer | undefined): { open: OpenMatch; viewer: Viewer } {
    const open = this.#enter(id);
    const viewer =
      named === "public" || (named === undefined && this.role === "spectator") ? "public" : this.#actingFor(named);
    assertViewer(viewer, open.match.players);
    return { open, viewer };
  }

  asPlayer(id: string, named: number | undefined): { open: OpenMatch; player: number } {
    return { open: this.#enter(id), player: this.#actingFor(named) };
  }

  #enter(id: string): OpenMatch {
    const open = this.registry.find(id);
    const { trusted, token } = this.caller;
    if (trusted) this.role = "host";
    else if (token) this.role = roleOf(token, open.settings.tokenHashes);
    else throw new RpcError("forbidden", NO_TOKEN);
    if (this.role === undefined) throw new RpcError("forbidden", "That token is not one of this match's.");
    return open;
  }

  #actingFor<Named extends Viewer>(named: Named | undefined): Named | number {
    const { role } = this;
    if (role === "spectator") throw new RpcError("forbidden", "A spectator's token can only look as the public.");
    if (typeof role !== "number") {
      if (named === undefined) throw badParams("player: missing");
      return named;
    }
    if (named === undefined || named === role) return role;
    throw new RpcError("forbidden", `That token is seat ${role}'s, and can see and play only that seat.`);
  }
}
