import { clamp } from "@turnlog/presenter";
import { Box, type BoxProps, type DOMElement, measureElement } from "ink";
import { createContext, type ReactElement, type ReactNode, useContext, useLayoutEffect, useRef, useState } from "react";

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** Called when a pane finds that its size has changed, so that what has just been drawn is out of date. */
export const RemeasuredContext = createContext<() => void>(() => {});

export const RoomContext = createContext<Size>({ width: 0, height: 0 });

/** The size of the nearest `Pane`. */
export function useRoom(): Size {
  return useContext(RoomContext);
}

/**
 * A box whose content scrolls or is cut to fit it. Ink lays it out, and `useRoom` tells the content what came of that.
 * Without a width or a height, it takes its share of the room that is left.
 */
export function Pane({ children, ...layout }: BoxProps & { readonly children?: ReactNode }): ReactElement {
  const box = useRef<DOMElement>(null);
  const [size, setSize] = useState<Size>({ width: 0, height: 0 });
  // It is measured again whenever the room around it changes.
  useRoom();
  const onRemeasured = useContext(RemeasuredContext);
  useLayoutEffect(() => {
    const measured = box.current ? measureElement(box.current) : size;
    if (Object.is(measured.width, size.width) && Object.is(measured.height, size.height)) return;
    onRemeasured();
    setSize(measured);
  });
  const share = layout.width === undefined && layout.height === undefined ? { flexGrow: 1, flexBasis: 0 } : {};
  return (
    <Box ref={box} flexDirection="column" flexShrink={0} overflowY="hidden" {...share} {...layout}>
      {size.width > 0 && size.height > 0 && <RoomContext value={size}>{children}</RoomContext>}
    </Box>
  );
}

const COLUMN = { least: 35, most: 56, share: 1 / 3 };
const NARROWEST_MAIN = 16;

function columnWidth(width: number): number {
  return clamp(Math.floor(width * COLUMN.share), COLUMN.least, COLUMN.most);
}

/** Something with the log beside it, or under it where the room is narrow. */
export function WithLog({ children, log }: { readonly children: ReactNode; readonly log: ReactNode }): ReactElement {
  const { width, height } = useRoom();
  const isBeside = width >= 2 * COLUMN.least;
  return (
    <Box flexGrow={1} flexDirection={isBeside ? "row" : "column"} columnGap={1}>
      <Pane {...(isBeside ? { width: columnWidth(width) } : { height: Math.ceil(height / 2) })}>{children}</Pane>
      <Pane>{log}</Pane>
    </Box>
  );
}

/** Something with a narrower pane on its right, such as the state tree or a menu, if there is one. */
export function WithAside({
  children,
  aside,
}: {
  readonly children: ReactNode;
  readonly aside: ReactNode;
}): ReactElement {
  const { width } = useRoom();
  const isAlone = Boolean(aside) && width - columnWidth(width) - 1 < NARROWEST_MAIN;
  return (
    <Box flexGrow={1} columnGap={1}>
      {!isAlone && <Pane>{children}</Pane>}
      {aside && <Pane width={isAlone ? width : columnWidth(width)}>{aside}</Pane>}
    </Box>
  );
}
