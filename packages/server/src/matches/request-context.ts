import { InputError } from "@turnlog/base";
import { RuleError, type RuleSite, type Viewer } from "@turnlog/engine";
import { assertViewer } from "@turnlog/engine/internal";
import { badParams, forbidden, RpcError } from "../rpc/errors.ts";
import type { Opening } from "../rules/openings.ts";
import type { Question } from "../rules/question.ts";
import type { Role, Settings } from "./commit.ts";
import type { HostedMatch } from "./hosted-match.ts";
import type { Registry } from "./registry.ts";
import { hashOf } from "./tokens.ts";

const NO_TOKEN = 'This needs a token from create, sent as "Authorization: Bearer TOKEN" or as the parameter "token".';
const RULES_FAILED = "The game's rules failed. The server's log says why.";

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
  #tokenHash: string | undefined;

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

  /** Asks the rules something that is about no match. */
  async ask<Params, Result>(question: Question<Params, Result>, params: Params): Promise<Result> {
    return (await this.registry.rules.deciders.ask(question, params)).result;
  }

  /** Opens a match, which counts against the share of the caller's address. The people who are `present` have come. */
  open(opening: Opening, access: Pick<Settings, "tokens" | "seating">, present: number[] = []): Promise<HostedMatch> {
    const { terms, names, change } = opening;
    const { address } = this.caller;
    const owner = address === undefined || this.isOperator ? undefined : hashOf(address);
    return this.registry.create({ ...terms, names, ...access, owner }, change, present);
  }

  /** Checks the caller's token. It runs no rule, so it works for a match that cannot go on. */
  async enter(id: string): Promise<HostedMatch> {
    const hosted = await this.registry.load(id);
    this.#hosted = hosted;
    if (!this.caller.trusted && !this.caller.token) throw forbidden(NO_TOKEN);
    this.role = this.#roleNow();
    if (this.role === undefined) throw forbidden("That token is not one of this match's.");
    return hosted;
  }

  /** For a caller who follows a match, and whose token may have been withdrawn since. */
  assertStillAdmitted(): void {
    if (this.#roleNow() !== this.role) throw forbidden("The match's creator has invited someone else to this seat.");
  }

  assertHost(): void {
    if (this.role !== "host") throw forbidden("This needs the host's token.");
  }

  async asHost(id: string): Promise<HostedMatch> {
    const hosted = await this.enter(id);
    this.assertHost();
    await hosted.adoptRules();
    return hosted;
  }

  /** A seat's token may look as that seat, which it need not name, or as the public. A spectator's is the public. */
  async asViewer(id: string, named?: Viewer): Promise<{ hosted: HostedMatch; viewer: Viewer }> {
    const hosted = await this.enter(id);
    const isPublic = named === "public" || (named === undefined && this.role === "spectator");
    const viewer = isPublic ? "public" : this.#actingFor(named);
    assertViewer(viewer, hosted.head.settings.names.length);
    await hosted.adoptRules();
    if (typeof viewer === "number") await hosted.greet(viewer);
    return { hosted, viewer };
  }

  async asPlayer(id: string, named?: number): Promise<{ hosted: HostedMatch; player: number }> {
    const hosted = await this.enter(id);
    const player = this.#actingFor(named);
    await hosted.adoptRules();
    await hosted.greet(player);
    return { hosted, player };
  }

  /** What to tell this caller of something that was thrown. The rest goes to the log. */
  explain(thrown: unknown): RpcError {
    // What a rule threw may quote the state or an event, secrets and all. A game may throw an `InputError` too.
    const seesSecrets = this.role === "host" || this.role === undefined;
    if (thrown instanceof InputError && seesSecrets) return new RpcError("invalidParams", thrown.message);
    if (!(thrown instanceof RpcError) || thrown.cause) this.registry.report(thrown, this.#hosted, this.site);
    if (thrown instanceof RpcError) return thrown;
    if (!(thrown instanceof RuleError || thrown instanceof InputError))
      return new RpcError("internalError", "The server failed. Its log says why.");
    return new RpcError("ruleFailed", seesSecrets ? thrown.message : RULES_FAILED);
  }

  #roleNow(): Role | undefined {
    this.#tokenHash ??= hashOf(this.caller.token ?? "");
    return this.caller.trusted ? "host" : this.#hosted?.head.settings.tokens[this.#tokenHash];
  }

  #actingFor<Named extends Viewer>(named: Named | undefined): Named | number {
    const { role } = this;
    if (role === "spectator") throw forbidden("A spectator's token can only look as the public.");
    if (typeof role !== "number") {
      if (named === undefined) throw badParams("player: missing");
      return named;
    }
    if (named === undefined || named === role) return role;
    throw forbidden(`That token is seat ${role}'s, and can see and play only that seat.`);
  }
}
