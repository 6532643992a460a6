import { messageOf, sameJson } from "@turnlog/base";
import type { Judge } from "@turnlog/bots/internal";
import { type Color, createRandom, type Step, seatStyle, type Viewer, worthOf } from "@turnlog/engine";
import { lensOf, withoutLeavers } from "@turnlog/engine/internal";
import type { Timeline } from "@turnlog/record";
import { Playhead, type Scan, scanSteps } from "@turnlog/record/internal";
import { RepeatedScan } from "../debug/repeated-scan.ts";
import type { Tool, ToolContext } from "../debug/tool.ts";
import { nextOf } from "../steps.ts";

/** How many swings are marked at most, and by how much a chance must change for that. */
const SWINGS = { count: 3, least: 0.05 };
/** A seat's chances are the mean over so many states that fit its view. */
const IMAGINED_STATES = 16;

/** Makes a policy's judge for a match. It throws if the two do not fit. */
export type JudgeFor = (timeline: Timeline) => Judge;

/** Each side's chance to win after a step, from 0 to 1. */
export interface Forecast {
  readonly step: number;
  readonly chances: readonly number[];
}

/** A step that ended a turn in which the chances changed much, and the side that gained most, or the only one. */
export interface Swing {
  readonly step: number;
  readonly side: number;
  readonly from: number;
  readonly to: number;
}

export interface SideStyle {
  readonly name: string;
  readonly color?: Color | undefined;
}

export function sidesOf({ game, teams }: Timeline): SideStyle[] {
  return teams.map((seats) => ({
    name: seats.map((seat) => seatStyle(game, seat).name).join(" and "),
    color: seatStyle(game, seats[0]).color,
  }));
}

/** The chances at the start and after each turn, by what a viewer may know. Only a seat can imagine a game's secrets. */
export function* scanChances(timeline: Timeline, judge: Judge, viewer: Viewer): Scan<Forecast> {
  const { game, teams, record } = timeline;
  const { imagine } = game;
  const isHidden = game.view !== undefined && viewer !== "all";
  if (isHidden && (viewer === "public" || !imagine)) return;
  const [playhead, lens, random] = [new Playhead(timeline), lensOf(game, viewer), createRandom("chances")];
  let wereActive: readonly number[] = [];
  const forecastAfter = (played: Step | undefined): Forecast[] => {
    const [{ state }, step] = [playhead, played?.step ?? 0];
    const outcome = game.outcome(state);
    if (outcome) {
      const result = withoutLeavers(outcome, record.departures, teams);
      return [{ step, chances: teams.map(([seat]) => worthOf({ teams }, result, seat).share) }];
    }
    const active = [...game.active(state)];
    const isClosed = played && lens.seesCommandOf(played.player) && judge.isCloser(played.command);
    // A point after any other step could tell of one that the viewer did not see.
    if (!isClosed && sameJson(active, wereActive)) return [];
    wereActive = active;
    const states =
      isHidden && imagine && typeof viewer === "number"
        ? Array.from({ length: IMAGINED_STATES }, () => imagine(lens.state(state), viewer, random))
        : [state];
    const judged = states.map((one) => judge.chancesOf({ state: one, active, outcome }));
    return [
      {
        step,
        chances: teams.map((_, side) => judged.reduce((sum, chances) => sum + chances[side], 0) / judged.length),
      },
    ];
  };
  const visit = (step: Step, found: Forecast[]): void => {
    playhead.advance(step);
    found.push(...forecastAfter(step));
  };
  yield* scanSteps(timeline, visit, forecastAfter(undefined));
}

/** The largest changes up to step `last`, in the order of the steps. */
export function swingsOf(forecasts: readonly Forecast[], last: number): Swing[] {
  const swings = forecasts.slice(1).map(({ step, chances }, index): Swing => {
    const before = forecasts[index].chances;
    const gains = chances.map((chance, side) => chance - before[side]);
    const side = gains.indexOf(Math.max(...gains));
    return { step, side, from: before[side], to: chances[side] };
  });
  const sizeOf = ({ from, to }: Swing): number => Math.abs(to - from);
  return swings
    .filter((swing) => swing.step <= last && sizeOf(swing) >= SWINGS.least)
    .sort((a, b) => sizeOf(b) - sizeOf(a))
    .slice(0, SWINGS.count)
    .sort((a, b) => a.step - b.step);
}

export function percentOf(chance: number): string {
  return `${Math.round(100 * chance)}%`;
}

/** Such as "Red 35% → 80%". */
export function describeSwing({ side, from, to }: Swing, sides: readonly SideStyle[]): string {
  return `${sides[side].name} ${percentOf(from)} → ${percentOf(to)}`;
}

/** Each side's chances over the match, if the viewer was given a learnt value. */
export class Chances implements Tool {
  #scan: RepeatedScan<Forecast> | undefined;

  constructor(
    private readonly context: ToolContext,
    private readonly judgeFor: JudgeFor | undefined,
  ) {
    this.restart();
  }

  /** In the order of the steps. A long record's come in over some time. */
  get forecasts(): readonly Forecast[] {
    return this.#scan?.current.found ?? [];
  }

  /** The last step that may be told of. A seat's view of the match does not give away what is to come. */
  get limit(): number {
    const { viewer, length, step } = this.context.viewpoint;
    return viewer === "all" ? length : step;
  }

  get swings(): Swing[] {
    return swingsOf(this.forecasts, this.limit);
  }

  seekSwing(direction: -1 | 1): void {
    const { viewpoint, notices } = this.context;
    const step = nextOf(
      this.swings.map(({ step }) => step),
      viewpoint.step,
      direction,
    );
    if (step === undefined) notices.tell(`No swing is marked ${direction === 1 ? "after" : "before"} this step.`);
    else viewpoint.seek(step);
  }

  restart(): void {
    const { viewpoint, notices, host } = this.context;
    const { judgeFor } = this;
    this.close();
    if (!judgeFor) return;
    const scan = function* (): Scan<Forecast> {
      const { timeline } = viewpoint.opened;
      try {
        if (timeline) yield* scanChances(timeline, judgeFor(timeline), viewpoint.viewer);
      } catch (error) {
        notices.complain(
          viewpoint.viewer === "all" ? messageOf(error) : "The chances cannot be judged from this view.",
        );
      }
    };
    this.#scan = new RepeatedScan(scan, () => host.redraw());
  }

  catchUp(): void {
    this.#scan?.catchUp();
  }

  close(): void {
    this.#scan?.cancel();
    this.#scan = undefined;
  }
}
