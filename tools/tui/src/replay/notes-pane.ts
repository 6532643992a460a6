import { counted } from "@turnlog/base";
import { type Game, seatStyle } from "@turnlog/engine";
import type { Candidate, Notes, Reasons, Viewpoint } from "@turnlog/presenter";
import { sparkline } from "../debug/watches.ts";
import { type Block, beside, fill, heading, type Size } from "../text/block.ts";
import { BOLD, DIM, fit, gap, type Row, run, spread, wrap } from "../text/row.ts";
import type { Binding } from "../widgets/bindings.ts";

/** The heights that the key goes through. */
const ROWS = [3, 8, 0];
/** The scene keeps at least this much of the screen. */
const ROWS_FOR_THE_REST = 14;
const REASONS_SHARE = 0.6;
const NAME_WIDTH = 9;

/** Why a bot made the move in hand, beside each seat's value over the match. It is there only if the record has notes. */
export class NotesPane {
  #mode = 0;

  constructor(
    private readonly notes: Notes,
    private readonly viewpoint: Viewpoint,
  ) {}

  bindings(): Binding[] {
    const act = (): void => {
      this.#mode = (this.#mode + 1) % ROWS.length;
    };
    return this.notes.exist ? [{ keys: ["b"], label: "notes", help: "bots' notes: more, none", act }] : [];
  }

  draw(screen: Size): Block {
    const height = Math.min(ROWS[this.#mode], screen.height - ROWS_FOR_THE_REST);
    if (height <= 0 || !this.notes.exist) return [];
    const game = this.viewpoint.opened.timeline?.game;
    const width = this.notes.values.length > 0 ? Math.floor(screen.width * REASONS_SHARE) : screen.width;
    const left = fill(drawReasons(game, this.notes.reasons, { width, height }), { width, height: height + 1 });
    return width < screen.width
      ? beside(left, this.#drawCourses(game, { width: screen.width - width - 1, height }))
      : left;
  }

  /** If there are more seats than rows, the one that has just played is among those shown. */
  #drawCourses(game: Game | undefined, { width, height }: Size): Block {
    const { step, length, opened, viewer } = this.viewpoint;
    const { values } = this.notes;
    const seats = [...new Set(values.map(({ player }) => player))].sort((a, b) => a - b);
    const first = Math.max(0, seats.indexOf(step > 0 ? opened.record.step(step).player : 0) - height + 1);
    const rows = seats.slice(first, first + height).map((seat): Row => {
      const found = values.filter(({ player }) => player === seat);
      // A seat's view of the match does not give away what is to come.
      const course = { found, steps: found.map((point) => point.step), reached: viewer === "all" ? length : step };
      const { name, color } = seatStyle(game, seat);
      return [
        ...fit([run(name, { color })], NAME_WIDTH - 1),
        gap(1),
        ...sparkline(course, step, length, width - NAME_WIDTH),
      ];
    });
    return [heading("Value", width), ...rows];
  }
}

function drawReasons(game: Game | undefined, reasons: Reasons | undefined, { width, height }: Size): Block {
  if (!reasons) return [heading("Why", width), [run("No note on this step.", DIM)]];
  const { player, value, candidates, remark } = reasons;
  const title = `Why: ${seatStyle(game, player).name}${value === undefined ? "" : `, value ${figure(value)}`}`;
  const remarkRows = remark === undefined ? [] : wrap([run(remark)], width, Math.max(1, height - candidates.length));
  const shown = candidates.slice(0, height - remarkRows.length);
  return [heading(title, width), ...shown.map((candidate) => drawCandidate(candidate, width)), ...remarkRows];
}

function drawCandidate({ label, value, visits, isPlayed }: Candidate, width: number): Row {
  const figures = [
    run(value === undefined ? "" : figure(value), isPlayed ? BOLD : {}),
    run(visits === undefined ? "" : counted(visits, "visit").padStart("1,000 visits".length + 1), DIM),
  ];
  return spread([run(isPlayed ? "▸ " : "  ", { color: "cyan" }), run(label, isPlayed ? BOLD : {})], figures, width);
}

function figure(value: number): string {
  return Math.abs(value) < 10 ? value.toFixed(3) : value.toLocaleString("en-US", { maximumFractionDigits: 1 });
}
