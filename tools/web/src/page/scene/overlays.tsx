import type { Arrow, Grid, Wall } from "@turnlog/engine";
import type { ReactNode } from "react";
import { CELL, placeOf, type Tiling, tilingOf } from "./geometry.ts";
import type { Interaction } from "./interaction.ts";
import { Tile } from "./surface.tsx";

const HEAD = 22;
/** How far from the middle of a cell an arrow starts and ends, so that both pieces stay in sight. */
const CLEARANCE = 30;

export function Walls({ walls }: { walls: readonly Wall[] }): ReactNode {
  const strokes = walls.map(({ x, y, side }) => {
    return `M${(x + 1) * CELL} ${(y + 1) * CELL}${side === "right" ? "v" : "h"}${-CELL}`;
  });
  return <path className="walls" d={strokes.join("")} />;
}

/** The texts come last, so that no arrow covers one. */
export function Arrows({ tiling, arrows }: { tiling: Tiling; arrows: readonly Arrow[] }): ReactNode {
  const routes = new Set(arrows.map(({ from, to }) => placeOf(from) + placeOf(to)));
  return (
    <>
      {arrows.map((arrow, index) => (
        <Shaft
          key={index}
          tiling={tiling}
          arrow={arrow}
          isAnswered={routes.has(placeOf(arrow.to) + placeOf(arrow.from))}
        />
      ))}
      {arrows.map(({ to, kind, text }, index) => {
        const { x, y } = tiling.centreOf(to);
        return (
          text !== undefined && (
            <text key={index} className="arrow" data-kind={kind} x={x} y={y - 34}>
              {text}
            </text>
          )
        );
      })}
    </>
  );
}

/** An arrow that another answers keeps to its own side of the way. */
function Shaft({ tiling, arrow, isAnswered }: { tiling: Tiling; arrow: Arrow; isAnswered: boolean }): ReactNode {
  const [from, to] = [arrow.from, arrow.to].map(tiling.centreOf);
  const tip = Math.hypot(to.x - from.x, to.y - from.y) - CLEARANCE;
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const neck = tip - HEAD;
  if (tip <= 0) return null;
  return (
    <path
      className="arrow"
      data-kind={arrow.kind}
      transform={`translate(${from.x} ${from.y}) rotate(${angle}) translate(0 ${isAnswered ? 14 : 0})`}
      d={`M${CLEARANCE} -4H${neck}v-9L${tip} 0 ${neck} 13V4H${CLEARANCE}z`}
    />
  );
}

/** The legal moves: a dot on an empty cell, and a ring round a piece, unless a mark or other cells say it already. */
export function Hints({ grid, interaction: { targets } }: { grid: Grid; interaction: Interaction }): ReactNode {
  const cells = new Map(grid.cells.filter(({ text }) => text.trim() !== "").map((cell) => [placeOf(cell), cell]));
  const marked = new Set(grid.marks?.filter(({ kind }) => kind === "reach" || kind === "target").map(placeOf));
  return targets.map(({ isShared, ...place }) => {
    const [key, { x, y }] = [placeOf(place), tilingOf(grid).centreOf(place)];
    const cell = cells.get(key);
    // A dim text is a label on a free cell, which a dot would blot out, and a dim piece is spent.
    if (isShared || marked.has(key) || cell?.dim) return null;
    return <circle key={key} className={cell ? "legal ring" : "legal"} cx={x} cy={y} r={cell ? 47 : 11} />;
  });
}

/** The cells that answer to a click, over all else, and the cursor. */
export function Targets({
  tiling,
  interaction: { targets, cursor },
}: {
  tiling: Tiling;
  interaction: Interaction;
}): ReactNode {
  return (
    <>
      {targets.map((target) => (
        <Tile
          key={placeOf(target)}
          className="target"
          data-place={placeOf(target)}
          data-standing={target.standing}
          tiling={tiling}
          place={target}
          margin={0}
        />
      ))}
      {cursor && <Tile className="cursor" tiling={tiling} place={cursor} margin={2} />}
    </>
  );
}
