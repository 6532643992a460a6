import { type Game, seatLabel, seatStyle, type Viewer } from "@turnlog/engine";
import { type SeatedGame, viewerName } from "@turnlog/presenter";
import { Box } from "ink";
import type { ReactElement, ReactNode } from "react";
import { BOLD, DIM, gap, type Row, run } from "../text/row.ts";
import { type Foreground, HelpBox, MenuBox, QuestionField } from "./dialog.tsx";
import { Pane } from "./pane.tsx";
import { Spread, TextRow } from "./text.tsx";

interface FrameProps {
  readonly title: string;
  readonly seated: SeatedGame;
  /** Where the match stands, for the right of the top row. */
  readonly place: Row;
  readonly status: Row;
  readonly children: ReactNode;
  readonly footer: ReactNode;
  /** The key lines. */
  readonly keys: ReactNode;
  readonly foreground: Foreground;
}

/** What the viewer and a match in play have in common: a header, a body, a footer, and any dialog in their place. */
export function ScreenFrame({
  title,
  seated,
  place,
  status,
  children,
  footer,
  keys,
  foreground,
}: FrameProps): ReactElement {
  const { game, names } = seated;
  const seats = names.flatMap((_, seat) => [
    run(seat === 0 ? "  " : " · ", DIM),
    run(seatLabel(game, names, seat), { color: seatStyle(game, seat).color }),
  ]);
  const { dialog } = foreground;
  const close = (): void => foreground.clear();
  const isCovered = dialog !== undefined && !("answer" in dialog);
  return (
    <Box flexGrow={1} flexDirection="column">
      <Spread left={[run(` ${title} `, { ...BOLD, inverse: true }), ...seats]} right={[gap(1), ...place]} />
      {dialog && "choices" in dialog && <MenuBox key={dialog.title} {...dialog} close={close} />}
      {dialog && "bindings" in dialog && <HelpBox {...dialog} close={close} />}
      <Box flexGrow={1} flexBasis={0} flexDirection="column" display={isCovered ? "none" : "flex"}>
        <TextRow row={status} />
        <Pane>{children}</Pane>
        <Box flexDirection="column" justifyContent="flex-end" overflowY="hidden">
          {footer}
        </Box>
        {dialog && "answer" in dialog ? <QuestionField key={dialog.label} {...dialog} close={close} /> : keys}
      </Box>
    </Box>
  );
}

/** Says whose view is shown, unless it is the full one. */
export function drawViewer(game: Game | undefined, viewer: Viewer): Row {
  return viewer === "all" ? [] : [run(`as ${viewerName(game, viewer)}  `, { color: "yellow" })];
}
