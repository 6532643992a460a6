import type { ReactNode } from "react";
import type { Arrow, Wall } from "turnlog";
import { CELL, centreOf } from "./geometry.ts";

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
