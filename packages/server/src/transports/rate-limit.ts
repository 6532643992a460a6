import { RpcError } from "../rpc/errors.ts";
import { errorReply } from "../rpc/replies.ts";
import { readRequests } from "../rpc/requests.ts";

/** An address may send this many seconds' worth of messages at once. */
const BURST_SECONDS = 10;
const MS_PER_SECOND = 1000;

/** A token bucket for each address. */
export class RateLimit {
  /** When each address's bucket will be full again. */
  readonly #fullAt = new Map<string, number>();
  #sweptAt = 0;

  constructor(private readonly perSecond: number) {}

  /** Counts a message, unless it is one too many. */
  admits(address = ""): boolean {
    if (this.perSecond === Number.POSITIVE_INFINITY) return true;
    const now = performance.now() / MS_PER_SECOND;
    if (now - this.#sweptAt > BURST_SECONDS) this.#sweep(now);
    const fullAt = Math.max(now, this.#fullAt.get(address) ?? 0) + 1 / this.perSecond;
    if (fullAt - now > BURST_SECONDS) return false;
    this.#fullAt.set(address, fullAt);
    return true;
  }

  /** The reply to a message that was not admitted. It has the request's id, so that a client can send that again. */
  refusalOf(message: Uint8Array): string {
    const request = readRequests(message);
    const reason = `More than ${this.perSecond} messages a second came from this address, so this one was not run.`;
    return errorReply(new RpcError("limitExceeded", reason), Array.isArray(request) ? undefined : request.id);
  }

  #sweep(now: number): void {
    this.#sweptAt = now;
    for (const [address, fullAt] of this.#fullAt) if (fullAt <= now) this.#fullAt.delete(address);
  }
}
