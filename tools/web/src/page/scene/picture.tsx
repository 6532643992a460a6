import type { Picture, PictureShape } from "@turnlog/engine";
import { createContext, type ReactNode, use } from "react";

/** The outline of each bundled icon that the page has. */
export const Icons = createContext<Readonly<Record<string, string>>>({});

const ICON_SIZE = 512;

const SHAPES: Readonly<Record<PictureShape, ReactNode>> = {
  disc: (
    <>
      <circle className="paint" r="47" />
      <circle className="groove" r="33" />
    </>
  ),
  ring: <circle className="stroke" r="31" />,
  cross: <path className="stroke" d="M-28-28 28 28M28-28-28 28" />,
  square: <rect className="paint" x="-46" y="-46" width="92" height="92" rx="10" />,
  dot: <circle className="paint" r="16" />,
};

/**
 * A picture in a square of side 100 around the origin, or `undefined` if it is none that the page knows.
 * A game's text goes only into a text node or a path's `d`, neither of which can load or run anything.
 */
export function useDrawing(picture: Picture | undefined): ReactNode {
  const icons = use(Icons);
  if (!picture) return undefined;
  if (typeof picture === "string") {
    if (isShape(picture)) return SHAPES[picture];
    return Object.hasOwn(icons, picture) ? outline(icons[picture], ICON_SIZE) : undefined;
  }
  if ("emoji" in picture) return <text fontSize="76">{String(picture.emoji)}</text>;
  return outline(String(picture.path), Number(picture.size) || ICON_SIZE);
}

/** A picture within text, as large as the font. Without one, its children. */
export function InlinePicture({ picture, children }: { picture: Picture | undefined; children?: string }): ReactNode {
  const drawing = useDrawing(picture);
  if (!drawing) return children;
  const label = children?.trim();
  return (
    <svg className="picture" viewBox="-50 -50 100 100" role="img" aria-label={label} aria-hidden={!label}>
      {drawing}
    </svg>
  );
}

function isShape(name: string): name is PictureShape {
  return Object.hasOwn(SHAPES, name);
}

function outline(path: string, size: number): ReactNode {
  return <path d={path} transform={`translate(-50 -50) scale(${100 / size})`} />;
}
