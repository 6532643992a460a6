import { countUpTo, type SideStyle } from "@turnlog/presenter";
import { type MouseEvent, type ReactNode, useMemo } from "react";
import type { Playback } from "./playback.ts";

const WIDTH = 300;
const HEIGHT = 90;
const MARK_RADIUS = 4;

/** A value after a step. */
interface Reading {
  readonly step: number;
  readonly value: number;
}

/** A seat's or a side's line, in the order of the steps. */
export interface Curve {
  readonly color: SideStyle["color"];
  readonly readings: readonly Reading[];
}

interface Props {
  readonly playback: Playback;
  readonly curves: readonly Curve[];
  readonly caption: string;
  /** Points to pick out. */
  readonly marks?: readonly Reading[];
  label?(value: number): string;
}

/** Values over the match, as far as the reader may be told. A click goes to a step. It always has room for 0 and 1. */
export function Graph({ playback, curves, caption, marks = [], label = threeDigits }: Props): ReactNode {
  const { length, step, limit } = playback;
  const [low, high] = useMemo(() => rangeOf(curves), [curves]);
  const thinned = useMemo(() => curves.map(({ readings }) => thin(readings, length)), [curves, length]);
  if (thinned.every((readings) => readings.length === 0)) return null;
  const xOf = (at: number): number => (at / Math.max(1, length)) * WIDTH;
  const yOf = (value: number): number => ((high - value) / (high - low)) * HEIGHT;
  const pathOf = (readings: readonly Reading[]): string => {
    const told = readings.slice(
      0,
      countUpTo(
        readings.map(({ step }) => step),
        limit,
      ),
    );
    const points = told.map(({ step, value }) => `${xOf(step)},${yOf(value)}`);
    return points.length > 0 ? `M${points[0]}L${points.join(" ")}` : "";
  };
  const seek = ({ currentTarget, clientX }: MouseEvent): void => {
    const { left, width } = currentTarget.getBoundingClientRect();
    playback.seek(Math.round(((clientX - left) / width) * length));
  };
  return (
    <figure>
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the arrow keys go through the steps */}
      <svg
        className="graph"
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        role="img"
        aria-label={`${caption}, by step`}
        onClick={seek}
      >
        <path className="axis" d={`M0 ${HEIGHT / 2}H${WIDTH}M${xOf(step)} 0V${HEIGHT}`} />
        {[high, (low + high) / 2, low].map((value) => (
          <text key={value} x={-4} y={yOf(value)}>
            {label(value)}
          </text>
        ))}
        <text x={6} y={HEIGHT + 10}>
          0
        </text>
        <text x={WIDTH} y={HEIGHT + 10}>
          step {length}
        </text>
        {thinned.map(
          (readings, index) =>
            readings.length > 0 && <path key={index} data-color={curves[index].color} d={pathOf(readings)} />,
        )}
        {marks.map((mark) => (
          <circle key={mark.step} cx={xOf(mark.step)} cy={yOf(mark.value)} r={MARK_RADIUS} stroke="currentColor" />
        ))}
      </svg>
      <figcaption className="small dim">{caption}</figcaption>
    </figure>
  );
}

function threeDigits(value: number): string {
  return String(Number(value.toPrecision(3)));
}

function rangeOf(curves: readonly Curve[]): [low: number, high: number] {
  const values = curves.flatMap(({ readings }) => readings.map(({ value }) => value));
  return [
    values.reduce((least, value) => Math.min(least, value), 0),
    values.reduce((most, value) => Math.max(most, value), 1),
  ];
}

/** At most one to a unit of the width. */
function thin(readings: readonly Reading[], length: number): Reading[] {
  const kept: Reading[] = [];
  for (const reading of readings) {
    if ((reading.step - (kept.at(-1)?.step ?? -length)) * WIDTH >= length) kept.push(reading);
  }
  return kept;
}
