import { formatPath, messageOf, type Path, valueAt } from "#engine";
import { scanValues } from "#record";
import { columnOfStep, stepAtColumn } from "../replay/timeline-bar.ts";
import { countUpTo } from "../replay/viewpoint.ts";
import { type Block, heading } from "../text/block.ts";
import { DIM, fit, gap, type Row, run } from "../text/row.ts";
import { LiveSurvey } from "./live-survey.ts";
import { drawValue } from "./state-tree.ts";
import type { Survey } from "./survey.ts";
import type { Bench, Tool } from "./tool.ts";

const MOST_WATCHES = 6;
const LEVELS = "▁▂▃▄▅▆▇█";
const LABEL_SHARE = 0.4;

type Readings = Survey<{ readonly step: number; readonly value: unknown }>;

interface Watch {
  readonly path: Path;
  readonly survey: LiveSurvey<Readings["found"][number]>;
}

/** Pinned paths, each with its value and its course over the match. */
export class Watches implements Tool {
  readonly #watches = new Map<string, Watch>();

  constructor(private readonly bench: Bench) {}

  toggle(path: Path): void {
    const name = formatPath(path);
    if (this.#watches.has(name)) this.#unpin(name);
    else if (this.#watches.size < MOST_WATCHES) this.#pin(path);
    else this.bench.foreground.complain(`There is room for ${MOST_WATCHES} watches. W unpins them all.`);
  }

  restart(): void {
    const paths = Array.from(this.#watches.values(), ({ path }) => path);
    this.close();
    for (const path of paths) this.#pin(path);
  }

  catchUp(): void {
    for (const { survey } of this.#watches.values()) survey.catchUp();
  }

  close(): void {
    for (const name of this.#watches.keys()) this.#unpin(name);
  }

  draw(width: number): Block {
    if (this.#watches.size === 0) return [];
    const { viewpoint } = this.bench;
    const { before, after } = viewpoint.states();
    const labelWidth = Math.floor(width * LABEL_SHARE);
    const rows = Array.from(this.#watches, ([name, { path, survey }]): Row => {
      const value = drawValue({ before: valueAt(before, path), after: valueAt(after, path) });
      return [
        ...fit([run(name, { color: "cyan" }), gap(1), ...value], labelWidth - 1),
        gap(1),
        ...sparkline(survey.current, viewpoint.step, viewpoint.length, width - labelWidth),
      ];
    });
    return [heading("Watch", width), ...rows];
  }

  #pin(path: Path): void {
    const { viewpoint, foreground, shell } = this.bench;
    const { timeline } = viewpoint.reel;
    if (!timeline) return;
    const survey: Watch["survey"] = new LiveSurvey(
      () => scanValues(timeline, path, { viewer: viewpoint.viewer }),
      () => {
        const { failure } = survey.current;
        if (failure) {
          foreground.complain(messageOf(failure.error));
          this.#unpin(formatPath(path));
        }
        shell.redraw();
      },
    );
    this.#watches.set(formatPath(path), { path, survey });
  }

  #unpin(name: string): void {
    this.#watches.get(name)?.survey.cancel();
    this.#watches.delete(name);
  }
}

/** A number as heights, and any other value as a tick wherever it changes. The present stands out. */
function sparkline({ found, steps, reached }: Readings, step: number, length: number, width: number): Row {
  const lasts = Array.from({ length: width }, (_, column) => stepAtColumn(column, length, width));
  const counts = lasts.map((last) => (last > reached ? 0 : countUpTo(steps, last)));
  const values = counts.map((count) => found[count - 1]?.value);
  const numbers = values.filter((value) => typeof value === "number");
  const [least, most] = [Math.min(...numbers), Math.max(...numbers)];
  const present = columnOfStep(step, length, width);
  return values.map((value, column) => {
    const look =
      column === present ? ({ color: "yellow" } as const) : column < present ? ({ color: "cyan" } as const) : DIM;
    if (value === undefined) return gap(1);
    if (typeof value !== "number") return run(column > 0 && counts[column] > counts[column - 1] ? "│" : "·", look);
    return run(LEVELS[Math.round(((value - least) / (most - least || 1)) * (LEVELS.length - 1))], look);
  });
}
