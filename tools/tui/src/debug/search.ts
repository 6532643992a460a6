import { counted, messageOf } from "#engine";
import { looksLikeExpression, scanExpression, scanText } from "#record";
import { countUpTo, nextOf } from "../replay/viewpoint.ts";
import { clip, type Row, run } from "../text/row.ts";
import { ask } from "../widgets/dialog.ts";
import { LiveSurvey } from "./live-survey.ts";
import { type Bench, type Tool, withTimeline } from "./tool.ts";

const QUERY_WIDTH = 30;

/** `/`, `n` and `N`: the steps where an expression holds, or whose sentences contain a text. */
export class Search implements Tool {
  #query = "";
  #survey: LiveSurvey<number> | undefined;
  /** A jump that waits for the scan to come far enough. A new search takes the nearest hit, either way. */
  #wanted: -1 | 1 | "nearest" | undefined;

  constructor(private readonly bench: Bench) {}

  get hits(): readonly number[] {
    return this.#survey?.current.steps ?? [];
  }

  /** How far autoplay may go from a step without passing a hit. */
  limitAfter(step: number): number {
    const survey = this.#survey?.current;
    return (
      nextOf(this.hits, step, 1) ?? (survey?.isRunning ? Math.max(step, survey.reached) : Number.POSITIVE_INFINITY)
    );
  }

  ask(): void {
    withTimeline(this.bench, () =>
      this.bench.foreground.open(ask("Find (text or CEL) /", (query) => this.begin(query))),
    );
  }

  begin(query: string): void {
    this.#query = query;
    this.restart();
    this.#wanted = "nearest";
  }

  jump(direction: -1 | 1): void {
    this.#wanted = direction;
    if (this.#survey) this.#settle();
    else this.bench.foreground.tell("Search with / first.");
  }

  isHit(step: number): boolean {
    return nextOf(this.hits, step - 1, 1) === step;
  }

  /** Says whether there was a search to end. */
  cancel(): boolean {
    const survey = this.#survey;
    if (survey?.current.isRunning) this.bench.foreground.tell("The search was cancelled.");
    this.begin("");
    return survey !== undefined;
  }

  restart(): void {
    this.close();
    const { reel, viewer } = this.bench.viewpoint;
    const [query, { timeline }] = [this.#query, reel];
    if (!timeline || query === "") return;
    const scan = looksLikeExpression(query) ? scanExpression : scanText;
    this.#survey = new LiveSurvey(
      () => scan(timeline, query, { viewer }),
      () => this.#settle(),
    );
  }

  catchUp(): void {
    this.#survey?.catchUp();
  }

  close(): void {
    this.#survey?.cancel();
    this.#survey = undefined;
  }

  status(): Row {
    const survey = this.#survey?.current;
    if (!survey) return [];
    const { step, length } = this.bench.viewpoint;
    const place = countUpTo(this.hits, step);
    const count = this.isHit(step) ? `hit ${place}/${this.hits.length}` : counted(this.hits.length, "hit");
    const state = survey.isRunning ? `searching ${survey.progress(length)}, Esc cancels` : count;
    return [
      ...clip([run(`/${this.#query}`, { color: "green" })], QUERY_WIDTH),
      run(`  ◆ ${state}`, { color: "green" }),
    ];
  }

  #settle(): void {
    const { viewpoint, foreground, shell } = this.bench;
    const [survey, wanted] = [this.#survey?.current, this.#wanted];
    shell.redraw();
    if (survey?.failure) {
      foreground.complain(messageOf(survey.failure.error));
      this.begin("");
      return;
    }
    if (!survey || wanted === undefined) return;
    const { step } = viewpoint;
    const hit = wanted === "nearest" ? nextOf(this.hits, step - 1, 1) : nextOf(this.hits, step, wanted);
    if (survey.isRunning && (wanted === -1 ? survey.reached < step : hit === undefined)) return;
    this.#wanted = undefined;
    const target = hit ?? (wanted === "nearest" ? this.hits.at(-1) : undefined);
    if (target !== undefined) viewpoint.seek(target);
    else if (this.hits.length === 0 && !survey.isRunning) foreground.tell("No step matches.");
    else foreground.tell(wanted === 1 ? "No later hit." : "No earlier hit.");
  }
}
