import { pack } from "#node";
import type { Monitor } from "../monitor.ts";
import { RpcError } from "../rpc/errors.ts";
import type { Parent } from "./parent.ts";
import type { Order, Report } from "./protocol.ts";

/** Keeps the supervisor told of which job is running, and of all that came before it. */
export class Reporter implements Monitor {
  #failedJobs = new Map<string, string>();
  #isBusy = false;

  constructor(private readonly parent: Parent<Order, Report>) {}

  /** Those jobs will fail at once, each for its reason. */
  avoid(failedJobs: Iterable<readonly [string, string]>): void {
    this.#failedJobs = new Map(failedJobs);
  }

  begin(job: string): void {
    const reason = this.#failedJobs.get(job);
    if (reason) throw new RpcError("ruleFailed", `The game's rules ${reason}. The match is as it was.`);
    this.send({ job });
  }

  allow(extraMs: number): void {
    this.parent.allow(extraMs);
  }

  /** It goes with the next report that is sent, or when the process falls idle. */
  post(report: Report): void {
    this.parent.post(report);
    this.#reportIdleLater();
  }

  send(report: Report): void {
    this.parent.send(report);
    this.#reportIdleLater();
  }

  readonly warn = (error: unknown): void => this.post({ warning: pack(error) });

  #reportIdleLater(): void {
    if (this.#isBusy) return;
    this.#isBusy = true;
    setImmediate(() => {
      this.#isBusy = false;
      this.parent.send({ job: null });
    });
  }
}
