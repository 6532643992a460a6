import type { Viewer } from "turnlog";
import { assertViewer } from "#engine";
import { badParams, RpcError } from "../rpc/errors.ts";
import type { Lobby } from "./lobby.ts";
import type { OpenMatch } from "./open-match.ts";
import { type Role, roleOf } from "./tokens.ts";

/** Who sent a message. */
export interface Caller {
  /** The host of every match, who needs no token and is given none: the other end of stdio. */
  readonly trusted?: boolean;
  /** The bearer token that came with the message. */
  readonly token?: string;
  /** Ends the caller's waits, as when it hangs up. */
  readonly signal?: AbortSignal;
}

/** One request's way to the matches. Every check of what a caller may see or do is here. */
export class Visit {
  /** Who the caller has proved to be, once it has named a match. */
  role: Role | undefined;

  constructor(
    readonly lobby: Lobby,
    readonly caller: Caller,
  ) {}

  asHost(id: string): OpenMatch {
    const open = this.#enter(id);
    if (this.role === "host") return open;
    throw new RpcError("forbidden", "This needs the host's token.");
  }

  /** A seat's token may look as that seat, which it need not name, or as the public. */
  asViewer(id: string, named: Viewer | undefined): { open: OpenMatch; viewer: Viewer } {
    const open = this.#enter(id);
    const viewer = named === "public" ? named : this.#actingFor(named);
    assertViewer(viewer, open.match.players);
    return { open, viewer };
  }

  asPlayer(id: string, named: number | undefined): { open: OpenMatch; player: number } {
    return { open: this.#enter(id), player: this.#actingFor(named) };
  }

  #enter(id: string): OpenMatch {
    const open = this.lobby.find(id);
    const { trusted, token } = this.caller;
    if (trusted) this.role = "host";
    else if (token) this.role = roleOf(token, open.tokenHashes);
    else throw new RpcError("forbidden", 'This needs a token from create, sent as "Authorization: Bearer TOKEN".');
    if (this.role === undefined) throw new RpcError("forbidden", "That token is not one of this match's.");
    return open;
  }

  #actingFor<Named extends Viewer>(named: Named | undefined): Named | number {
    const { role } = this;
    if (typeof role !== "number") {
      if (named === undefined) throw badParams("player: missing");
      return named;
    }
    if (named === undefined || named === role) return role;
    throw new RpcError("forbidden", `That token is seat ${role}'s, and can see and play only that seat.`);
  }
}
