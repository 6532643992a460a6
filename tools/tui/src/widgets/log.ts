import { type Game, type Narration, seatStyle } from "@turnlog/engine";
import { commandHeading, Narrations } from "@turnlog/presenter";
import { type Block, heading, type Size, scrollTo } from "../text/block.ts";
import { BOLD, DIM, gap, type Row, restyle, run, wrap } from "../text/row.ts";

const FURTHEST_LOOK_BACK = 200;
const LINES_PER_SENTENCE = 3;

/** Which part of the log to show. */
export interface LogPlace {
  readonly step: number;
  /** The index of the event in hand, if the step is being taken apart. */
  readonly event?: number;
  /** The number of steps in the match. */
  readonly length: number;
  /** What follows the last step. */
  readonly ending?: string;
  /** Leaves out earlier steps in which nothing was worth a sentence, such as most ticks of a real-time game. */
  readonly terse?: boolean;
  /** Fills spare room with the steps to come. Not for a seat, to whom they may give away what is still secret. */
  readonly looksAhead?: boolean;
}

/** The steps in sentences. It narrates only those in sight, so it costs the same wherever it is in a match. */
export class Log {
  readonly #narrations: Narrations;

  constructor(
    private readonly game: Game | undefined,
    narrate: (step: number) => Narration,
  ) {
    this.#narrations = new Narrations(narrate);
  }

  draw(place: LogPlace, { width, height }: Size): Block {
    const room = height - 1;
    const present = this.#present(place, width);
    const first = scrollTo(0, present.chosen, room, present.rows.length, 1);
    const rows = present.rows.slice(first, first + room);
    // The command stays in sight while its events scroll under it.
    if (first > 0 && room > 2) rows[0] = present.rows[0];
    const oldest = Math.max(1, place.step - FURTHEST_LOOK_BACK);
    for (let step = place.step - 1; step >= oldest && rows.length < room; step--) {
      if (place.terse && this.#narrations.at(step).events.length === 0) continue;
      rows.unshift(...this.#other(step, place, width).slice(rows.length - room));
    }
    for (let step = place.step + 1; place.looksAhead && step <= place.length && rows.length < room; step++) {
      rows.push(...this.#other(step, place, width).map((row) => restyle(row, DIM)));
    }
    const hidden = present.rows.length - first - room;
    return [heading(hidden > 0 ? `Log (↓ ${hidden} more)` : "Log", width), ...rows.slice(0, room)];
  }

  #present(place: LogPlace, width: number): { rows: Row[]; chosen: number } {
    const rows = [...this.#command(place.step, place, width, true)];
    let chosen = 0;
    for (const { index, text } of place.step === 0 ? [] : this.#narrations.at(place.step).events) {
      const isToCome = place.event !== undefined && index > place.event;
      if (place.event !== undefined && !isToCome) chosen = rows.length;
      const look = { dim: isToCome, inverse: index === place.event };
      rows.push(...this.#sentence([run(text, look)], place, width, index === place.event ? "›" : "│"));
    }
    if (place.ending !== undefined && place.step === place.length && place.event === undefined) {
      rows.push(...this.#sentence([run(place.ending, { color: "yellow", bold: true })], place, width, "■"));
      chosen = rows.length - 1;
    }
    return { rows, chosen };
  }

  #other(step: number, place: LogPlace, width: number): Row[] {
    const events = this.#narrations
      .at(step)
      .events.flatMap(({ text }) => this.#sentence([run(text, DIM)], place, width));
    return [...this.#command(step, place, width, false), ...events];
  }

  #command(step: number, { length }: LogPlace, width: number, isPresent: boolean): Block {
    const digits = String(length).length;
    const number = run(`${isPresent ? "▸" : " "}${String(step).padStart(digits)} `, isPresent ? BOLD : DIM);
    if (step === 0) return [[number, run("The match begins.", BOLD)]];
    const narration = this.#narrations.at(step);
    const { name, color } = seatStyle(this.game, narration.player);
    const words = [run(`${name}: `, { color, bold: isPresent }), run(commandHeading(narration), { bold: isPresent })];
    return wrap(words, width - number.width, isPresent ? 2 : 1).map((row, index) => [
      index === 0 ? number : gap(number.width),
      ...row,
    ]);
  }

  #sentence(words: Row, { length }: LogPlace, width: number, margin = " "): Block {
    const start = [gap(String(length).length), run(`${margin} `, { color: "yellow" }), gap(1)];
    return wrap(words, width - String(length).length - 3, LINES_PER_SENTENCE).map((row) => [...start, ...row]);
  }
}
