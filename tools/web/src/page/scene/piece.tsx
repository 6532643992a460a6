import type { Bar, Cell, Point } from "@turnlog/engine";
import { memo, type ReactNode, useLayoutEffect, useRef } from "react";
import { placeOf, type Tiling } from "./geometry.ts";
import { fillingOf, styleOf } from "./line.tsx";
import { slide } from "./motion.ts";
import { useDrawing } from "./picture.tsx";

const LARGEST_FONT = 62;
/** A font of this size, over the number of characters, fills a cell. */
const FONT_ACROSS = 112;
const BAR_WIDTH = 76;

/** What stands on a cell. It slides when it is given another place. */
export const PieceView = memo(function PieceView({ tiling, cell }: { tiling: Tiling; cell: Cell }): ReactNode {
  const drawing = useDrawing(cell.picture);
  const isToken = cell.token ?? (cell.bold === true && !drawing);
  const scale = (cell.scale ?? 0.88) * (isToken && drawing ? 0.76 : 1);
  const { className, ...color } = styleOf(cell);
  const element = useRef<SVGGElement>(null);
  const last = useRef(cell.from);
  const { x, y } = cell;
  useLayoutEffect(() => {
    const from = last.current;
    if (from && element.current) slide(element.current, transformOf(tiling, from), transformOf(tiling, { x, y }));
    last.current = { x, y };
  }, [tiling, x, y]);
  return (
    <g
      ref={element}
      className={`piece ${className}${isToken ? " token" : ""}`}
      {...color}
      data-place={placeOf(cell)}
      style={{ transform: transformOf(tiling, cell) }}
    >
      {isToken && <circle className="base" r={49 * (cell.scale ?? 0.88)} />}
      <g className="figure" transform={`scale(${scale}) rotate(${cell.rotate ?? 0})`}>
        {drawing ?? <Lettering text={cell.text} />}
      </g>
      {cell.health && <Health bar={cell.health} />}
      {cell.badge !== undefined && (
        <g className="badge" transform="translate(31 -31)">
          <circle r="18" />
          <text fontSize={String(cell.badge).length > 1 ? 20 : 26}>{cell.badge}</text>
        </g>
      )}
    </g>
  );
});

/** A text as large as fits a cell. */
export function Lettering({ text }: { text: string }): ReactNode {
  const trimmed = text.trim();
  return <text fontSize={Math.min(LARGEST_FONT, FONT_ACROSS / [...trimmed].length)}>{trimmed}</text>;
}

function Health({ bar }: { bar: Bar }): ReactNode {
  const { share, color } = fillingOf(bar);
  return (
    <g className="health" data-color={color} transform={`translate(${-BAR_WIDTH / 2} 35)`}>
      <rect x="-2" y="-2" width={BAR_WIDTH + 4} height="14" rx="7" />
      <rect className="paint" width={BAR_WIDTH * share} height="10" rx="5" />
    </g>
  );
}

function transformOf({ centreOf }: Tiling, place: Point): string {
  const { x, y } = centreOf(place);
  return `translate(${x}px, ${y}px)`;
}
