import { counted, messageOf, shortened } from "@turnlog/base";
import type { Span } from "@turnlog/engine";
import { looksLikeExpression, scanExpression, scanText } from "@turnlog/record/internal";
import { countUpTo, nextOf } from "../steps.ts";
import { RepeatedScan } from "./repeated-scan.ts";
import type { Tool, ToolContext } from "./tool.ts";

const QUERY_WIDTH = 28;

/** Finds the steps where an expression holds, or whose sentences contain a text. */
export class Search implements Tool {
  #query = "";
  #scan: RepeatedScan<number> | undefined;
  /** A jump that waits for the scan to come far enough. A new search takes the nearest hit, either way. */
  #wanted: -1 | 1 | "nearest" | undefined;

  constructor(private readonly context: ToolContext) {}

  get hits(): readonly number[] {
    return this.#scan?.current.steps ?? [];
  }

  /** How far autoplay may go from a step without passing a hit. */
  limitAfter(step: number): number {
    const scan = this.#scan?.current;
    return nextOf(this.hits, step, 1) ?? (scan?.isRunning ? Math.max(step, scan.reached) : Number.POSITIVE_INFINITY);
  }

  begin(query: string): void {
    this.#query = query;
    this.restart();
    this.#wanted = "nearest";
  }

  jump(direction: -1 | 1): void {
    this.#wanted = direction;
    if (this.#scan) this.#settle();
    else this.context.notices.tell("Search with / first.");
  }

  isHit(step: number): boolean {
    return nextOf(this.hits, step - 1, 1) === step;
  }

  /** Says whether there was a search to end. */
  cancel(): boolean {
    const scan = this.#scan;
    if (scan?.current.isRunning) this.context.notices.tell("The search was cancelled.");
    this.begin("");
    return scan !== undefined;
  }

  restart(): void {
    this.close();
    const { opened, viewer } = this.context.viewpoint;
    const [query, { timeline }] = [this.#query, opened];
    if (!timeline || query === "") return;
    const scanner = looksLikeExpression(query) ? scanExpression : scanText;
    this.#scan = new RepeatedScan(
      () => scanner(timeline, query, { viewer }),
      () => this.#settle(),
    );
  }

  catchUp(): void {
    this.#scan?.catchUp();
  }

  close(): void {
    this.#scan?.cancel();
    this.#scan = undefined;
  }

  status(): Span[] {
    const scan = this.#scan?.current;
    if (!scan) return [];
    const { step, length } = this.context.viewpoint;
    const place = countUpTo(this.hits, step);
    const count = this.isHit(step) ? `hit ${place}/${this.hits.length}` : counted(this.hits.length, "hit");
    const state = scan.isRunning ? `searching ${scan.progress(length)}, Esc cancels` : count;
    return [
      { text: `/${shortened(this.#query, QUERY_WIDTH)}`, color: "green" },
      { text: `  ◆ ${state}`, color: "green" },
    ];
  }

  #settle(): void {
    const { viewpoint, notices, host } = this.context;
    const [scan, wanted] = [this.#scan?.current, this.#wanted];
    host.redraw();
    if (scan?.failure) {
      notices.complain(messageOf(scan.failure.error));
      this.begin("");
      return;
    }
    if (!scan || wanted === undefined) return;
    const { step } = viewpoint;
    const hit = wanted === "nearest" ? nextOf(this.hits, step - 1, 1) : nextOf(this.hits, step, wanted);
    if (scan.isRunning && (wanted === -1 ? scan.reached < step : hit === undefined)) return;
    this.#wanted = undefined;
    const target = hit ?? (wanted === "nearest" ? this.hits.at(-1) : undefined);
    if (target !== undefined) viewpoint.seek(target);
    else if (this.hits.length === 0 && !scan.isRunning) notices.tell("No step matches.");
    else notices.tell(wanted === 1 ? "No later hit." : "No earlier hit.");
  }
}
