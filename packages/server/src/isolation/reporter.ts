import { pack } from "@turnlog/loader";
import type { Monitor, PreparedReply } from "../monitor.ts";
import { RpcError } from "../rpc/errors.ts";
import { MAX_JOB_LENGTH } from "./heartbeat.ts";
import type { Parent } from "./parent.ts";
import { type Answer, JOB_SEPARATOR, type Order, type Report } from "./protocol.ts";

/** Replies are held no longer than it takes for so many reports to gather. */
const MAX_HELD = 64;

/**
 * Keeps the supervisor informed with as few writes as it can, since each costs more than most steps. Without a folder,
 * what is lost unsent has not happened: a step's backup goes with its reply, and the request is simply run again.
 */
export class Reporter implements Monitor {
  /** Whether to announce each job, which is the only way to find one that ends the process before anything can say so. */
  announcesJobs = true;
  /** Whether changes are on disk as soon as they are made, so that their replies must not be lost. */
  hasFolder = false;
  owed: PreparedReply | undefined;
  #failedJobs = new Map<string, string>();
  #request = "";
  #isBusy = false;
  #hasAnnouncedJob = false;

  constructor(private readonly parent: Parent<Order, Report>) {}

  /** Those jobs will fail at once, each for its reason. */
  avoid(failedJobs: Iterable<readonly [string, string]>): void {
    this.#failedJobs = new Map(failedJobs);
  }

  /**
   * Runs a request, which is blamed along with any job that it begins. Run again, it may begin one of another name, as when
   * a bot has moved meanwhile, and would then end process after process.
   */
  answering<T>(request: string, work: (request: string) => T): T {
    this.#request = request;
    try {
      return work(request);
    } finally {
      this.#request = "";
    }
  }

  begin(name: string): void {
    const own = name.slice(0, MAX_JOB_LENGTH);
    const job = this.#request && this.#request !== own ? `${own}${JOB_SEPARATOR}${this.#request}` : own;
    const reason = this.#failedJobs.size > 0 && this.#failedJobs.get(own);
    if (reason) throw new RpcError("ruleFailed", `The game's rules ${reason}. The match is as it was.`);
    if (this.announcesJobs) this.parent.send({ job });
    this.#hasAnnouncedJob ||= this.announcesJobs;
    this.parent.begin(job);
    this.#reportIdleLater();
  }

  allow(extraMs: number): void {
    this.parent.allow(extraMs);
  }

  get prepare(): Monitor["prepare"] {
    return this.hasFolder ? (prepared) => this.parent.send({ prepared }) : undefined;
  }

  answer(answer: Answer, reply: string | undefined): void {
    this.post(answer, reply);
    if (this.hasFolder || this.parent.unsent > MAX_HELD) this.parent.flush();
  }

  /** It goes with the next report that is sent, or when the process falls idle. */
  post(report: Report, text?: string): void {
    this.parent.post(report, text);
    this.#reportIdleLater();
  }

  send(report: Report): void {
    this.parent.send(report);
  }

  /** Runs work after which the process is idle. That spares the turn of the event loop which it takes to find out. */
  whileBusy(work: () => void): void {
    this.#isBusy = true;
    work();
    this.#reportIdle();
  }

  readonly warn = (error: unknown): void => this.post({ warning: pack(error) });

  #reportIdleLater(): void {
    if (this.#isBusy) return;
    this.#isBusy = true;
    setImmediate(() => this.#reportIdle());
  }

  #reportIdle(): void {
    this.#isBusy = false;
    this.parent.begin("");
    if (this.#hasAnnouncedJob) this.parent.post({ job: "" });
    this.parent.flush();
    this.#hasAnnouncedJob = false;
  }
}
