import { InputError } from "@turnlog/base";
import { RuleError, type RuleSite, type Viewer } from "@turnlog/engine";
import { assertViewer } from "@turnlog/engine/internal";
import { badParams, RpcError } from "../rpc/errors.ts";
import type { Role } from "./commit.ts";
import type { HostedMatch } from "./hosted-match.ts";
import type { OpenMatch, Registry } from "./registry.ts";
import { hashOf } from "./tokens.ts";

const NO_TOKEN = 'This needs a token from create, sent as "Authorization: Bearer TOKEN" or as the parameter "token".';

/** Who sent a message. */
export interface Caller {
  /** The host of every match, who needs no token and is given none: the other end of stdio. Its messages run in turn. */
  readonly trusted?: boolean;
  /** The bearer token that came with the message. */
  readonly token?: string;
  /** Where it calls from. With this, it may have only its share of the server's matches. */
  readonly address?: string;
  /** Ends the caller's waits and subscriptions, as when it hangs up. */
  readonly signal?: AbortSignal;
  /** Sends the caller a notification. To `subscribe` it needs this and `signal`, the same for all its messages. */
  readonly notify?: (text: string) => void;
}

/** What a method is given: the caller, and the matches. Every check of what a caller may see or do is here. */
export class RequestContext {
  /** Who the caller has proved to be, once it has named a match. */
  role: Role | undefined;
  /** The command under way, for the log. */
  site: Omit<RuleSite, "step"> | undefined;
  #hosted: HostedMatch | undefined;

  constructor(
    readonly registry: Registry,
    readonly caller: Caller,
    private readonly operatorToken: string | undefined,
  ) {}

  /** Whether the caller may list every match, and close any. */
  get isOperator(): boolean {
    const { trusted, token } = this.caller;
    return trusted === true || (!!token && !!this.operatorToken && hashOf(token) === hashOf(this.operatorToken));
  }

  /** Whose share a match that this caller opens counts against. */
  get owner(): string | undefined {
    const { address } = this.caller;
    return address === undefined || this.isOperator ? undefined : hashOf(address);
  }

  /** Checks the caller's token. It runs no rule, so it works for a match that cannot go on. */
  async enter(id: string): Promise<OpenMatch> {
    const open = await this.registry.load(id);
    const { trusted, token } = this.caller;
    this.#hosted = open.hosted;
    if (trusted) this.role = "host";
    else if (token) this.role = open.hosted.head.settings.tokens[hashOf(token)];
    else throw new RpcError("forbidden", NO_TOKEN);
    if (this.role === undefined) throw new RpcError("forbidden", "That token is not one of this match's.");
    return open;
  }

  /** Whether the token that the caller entered with has been withdrawn since, as a wait or a subscription must ask. */
  get isEvicted(): boolean {
    const { trusted, token = "" } = this.caller;
    return !trusted && this.#hosted?.head.settings.tokens[hashOf(token)] !== this.role;
  }

  assertHost(): void {
    if (this.role !== "host") throw new RpcError("forbidden", "This needs the host's token.");
  }

  async asHost(id: string): Promise<OpenMatch> {
    const open = await this.enter(id);
    this.assertHost();
    await open.hosted.adoptRules();
    return open;
  }

  /** A seat's token may look as that seat, which it need not name, or as the public. A spectator's is the public. */
  async asViewer(id: string, named?: Viewer): Promise<OpenMatch & { viewer: Viewer }> {
    const open = await this.enter(id);
    const isPublic = named === "public" || (named === undefined && this.role === "spectator");
    const viewer = isPublic ? "public" : this.#actingFor(named);
    assertViewer(viewer, open.hosted.head.settings.names.length);
    await this.#attend(open.hosted, viewer);
    return { ...open, viewer };
  }

  async asPlayer(id: string, named?: number): Promise<{ hosted: HostedMatch; player: number }> {
    const { hosted } = await this.enter(id);
    const player = this.#actingFor(named);
    await this.#attend(hosted, player);
    return { hosted, player };
  }

  /** What to tell this caller of something that was thrown. The rest goes to the log. */
  explain(thrown: unknown): RpcError {
    // What a rule threw may quote the state or an event, secrets and all. A game may throw an `InputError` too.
    const seesSecrets = this.role === "host" || this.role === undefined;
    if (thrown instanceof InputError && seesSecrets) return new RpcError("invalidParams", thrown.message);
    if (!(thrown instanceof RpcError) || thrown.cause) this.registry.report(thrown, this.#hosted, this.site);
    if (thrown instanceof RpcError) return thrown;
    if (thrown instanceof RuleError || thrown instanceof InputError) {
      return new RpcError(
        "ruleFailed",
        seesSecrets ? thrown.message : "The game's rules failed. The server's log says why.",
      );
    }
    return new RpcError("internalError", "The server failed. Its log says why.");
  }

  async #attend(hosted: HostedMatch, viewer: Viewer): Promise<void> {
    await hosted.adoptRules();
    if (typeof viewer === "number") await hosted.greet([viewer]);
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
