import type { ReactNode } from "react";
import type { Arrow, Grid, Wall } from "turnlog";
import { CELL, centreOf, placeOf, squareAt } from "./geometry.ts";
import type { Interaction } from "./interaction.ts";

const HEAD = 30;
/** How far from the middle of a cell an arrow starts and ends, so that both pieces stay in sight. */
const CLEARANCE = 26;

export function Walls({ walls }: { walls: readonly Wall[] }): ReactNode {
  const strokes = walls.map(({ x, y, side }) => {
    return `M${(x + 1) * CELL} ${(y + 1) * CELL}${side === "right" ? "v" : "h"}${-CELL}`;
  });
  return <path className="walls" d={strokes.join("")} />;
}

export function ArrowView({ arrow }: { arrow: Arrow }): ReactNode {
  const [from, to] = [centreOf(arrow.from), centreOf(arrow.to)];
  const tip = Math.hypot(to.x - from.x, to.y - from.y) - CLEARANCE;
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const neck = tip - HEAD;
  return (
    <g className="arrow" data-kind={arrow.kind}>
      {tip > 0 && (
        <path
          transform={`translate(${from.x} ${from.y}) rotate(${angle})`}
          d={`M${CLEARANCE} -6H${neck}v-13L${tip} 0 ${neck} 19V6H${CLEARANCE}z`}
        />
      )}
      {arrow.text !== undefined && (
        <text x={to.x} y={to.y - 36}>
          {arrow.text}
        </text>
      )}
    </g>
  );
}

/** The legal moves: a dot on an empty cell, and a ring round a piece, unless a mark or other cells say it already. */
export function Targets({
  grid,
  interaction: { targets, cursor },
}: {
  grid: Grid;
  interaction: Interaction;
}): ReactNode {
  const occupied = new Set(grid.cells.filter(({ dim, text }) => !dim && text.trim() !== "").map(placeOf));
  const marked = new Set(grid.marks?.filter(({ kind }) => kind === "reach" || kind === "target").map(placeOf));
  return (
    <>
      {targets.map(({ standing, isShared, ...place }) => {
        const [key, { x, y }] = [placeOf(place), centreOf(place)];
        const hint = occupied.has(key) ? (
          <circle className="ring" cx={x} cy={y} r="47" />
        ) : (
          <circle cx={x} cy={y} r="11" />
        );
        return (
          <g key={key} className="target" data-place={key} data-standing={standing}>
            <rect {...squareAt(place, 0)} />
            {!isShared && !marked.has(key) && hint}
          </g>
        );
      })}
      {cursor && <rect className="cursor" {...squareAt(cursor, 2)} />}
    </>
  );
}
