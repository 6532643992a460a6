import { formatPath, messageOf, type Path } from "@turnlog/base";
import { scanValues } from "@turnlog/record/internal";
import type { BackgroundScan } from "./background-scan.ts";
import { RepeatedScan } from "./repeated-scan.ts";
import type { Tool, ToolContext } from "./tool.ts";

const MOST_WATCHES = 6;

/** A path's value after each step that changed it. */
export type Readings = BackgroundScan<{ readonly step: number; readonly value: unknown }>;

export interface Watch {
  readonly path: Path;
  readonly scan: RepeatedScan<Readings["found"][number]>;
}

/** Pinned paths, each with its value and its course over the match. */
export class Watches implements Tool {
  readonly #watches = new Map<string, Watch>();

  constructor(private readonly context: ToolContext) {}

  toggle(path: Path): void {
    const name = formatPath(path);
    if (this.#watches.has(name)) this.#unpin(name);
    else if (this.#watches.size < MOST_WATCHES) this.#pin(path);
    else this.context.notices.complain(`There is room for ${MOST_WATCHES} watches. W unpins them all.`);
  }

  restart(): void {
    const paths = Array.from(this.#watches.values(), ({ path }) => path);
    this.close();
    for (const path of paths) this.#pin(path);
  }

  catchUp(): void {
    for (const { scan } of this.#watches.values()) scan.catchUp();
  }

  close(): void {
    for (const name of this.#watches.keys()) this.#unpin(name);
  }

  get all(): Watch[] {
    return [...this.#watches.values()];
  }

  #pin(path: Path): void {
    const { viewpoint, notices, host } = this.context;
    const { timeline } = viewpoint.opened;
    if (!timeline) return;
    const scan: Watch["scan"] = new RepeatedScan(
      () => scanValues(timeline, path, { viewer: viewpoint.viewer }),
      () => {
        const { failure } = scan.current;
        if (failure) {
          notices.complain(messageOf(failure.error));
          this.#unpin(formatPath(path));
        }
        host.redraw();
      },
    );
    this.#watches.set(formatPath(path), { path, scan });
  }

  #unpin(name: string): void {
    this.#watches.get(name)?.scan.cancel();
    this.#watches.delete(name);
  }
}
