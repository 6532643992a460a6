import { unpack } from "@turnlog/loader";
import { Child, type Stopped } from "./child.ts";
import type { Order, Report } from "./protocol.ts";

/** What the supervisor itself has to deal with. */
export type News = Exclude<Report, { reached: unknown } | { fatal: unknown } | { job: unknown }>;

/** The supervisor's hold on one rules' process. */
export class RulesRunner {
  /** Resolves once it has ended, with the job that it was running if that is known. */
  readonly ended: Promise<Stopped>;
  readonly child: Child<Order, Report>;
  #announcedJob = "";
  #onStage: ((report: Extract<Report, { reached: unknown } | { fatal: unknown }>) => void) | undefined;

  constructor(onNews: (news: News, text: Buffer) => void, lent: readonly number[] | undefined) {
    const onReport = (report: Report, text: Buffer): void => {
      if ("job" in report) this.#announcedJob = report.job;
      else if ("reached" in report || "fatal" in report) this.#onStage?.(report);
      else onNews(report, text);
    };
    this.child = new Child(new URL("./rules-process.js", import.meta.url), onReport, lent);
    this.ended = this.child.ended.then(({ stopped, during }) => ({ stopped, during: during || this.#announcedJob }));
  }

  /** Gives an order that takes it to its next stage. Resolves to how it ended instead, if it did. */
  async advance(order: Order): Promise<Stopped | undefined> {
    const reported = new Promise<Report>((resolve) => {
      this.#onStage = resolve;
    });
    this.child.send(order);
    const first = await Promise.race([reported, this.ended]);
    if ("fatal" in first) throw unpack(first.fatal);
    return "stopped" in first ? first : undefined;
  }
}
