import { sameJson } from "@turnlog/base";
import { Box, Text, type TextProps } from "ink";
import { type ReactElement, useContext } from "react";
import { PaletteContext, textPropsOf } from "../text/palette.ts";
import { BOLD, clip, DIM, gap, type Look, type Row, run, split, widthOf, wrap } from "../text/row.ts";
import { useRoom } from "./pane.tsx";

/** One row of text, cut to its room or to `width`. */
export function TextRow({ row, width }: { readonly row: Row; readonly width?: number }): ReactElement {
  const [palette, room] = [useContext(PaletteContext), useRoom()];
  // Ink parses every style again for each frame, so neighbours that look alike become one.
  const strokes: { text: string; props: TextProps | undefined }[] = [];
  for (const { text, look } of clip(row, width ?? room.width)) {
    const isBlank = !look.inverse && !look.shade && text.trim() === "";
    const props = isBlank ? undefined : textPropsOf(look, palette);
    const last = strokes.at(-1);
    if (last && sameJson(last.props, props)) last.text += text;
    else strokes.push({ text, props });
  }
  return (
    <Box flexShrink={0} height={1}>
      <Text wrap="truncate">
        {strokes.map(({ text, props }, index) =>
          props ? (
            <Text key={index} {...props}>
              {text}
            </Text>
          ) : (
            text
          ),
        )}
      </Text>
    </Box>
  );
}

export function TextRows({ rows }: { readonly rows: readonly Row[] }): ReactElement {
  return (
    <Box flexDirection="column" flexShrink={0}>
      {rows.map((row, index) => (
        <TextRow key={index} row={row} />
      ))}
    </Box>
  );
}

/** A row that goes on in at most `limit` rows. */
export function Paragraph({ row, limit }: { readonly row: Row; readonly limit: number }): ReactElement {
  return <TextRows rows={wrap(row, useRoom().width, limit)} />;
}

/** A row with one part at each end. The left part gives way. */
export function Spread({ left, right }: { readonly left: Row; readonly right: Row }): ReactElement {
  return (
    <Box flexShrink={0} justifyContent="space-between">
      <TextRow row={left} width={useRoom().width - widthOf(right) - 1} />
      <TextRow row={right} />
    </Box>
  );
}

/** A rule that may carry a title: `─ Log ─────`. */
export function Heading({ title, look }: { readonly title?: string; readonly look?: Look }): ReactElement {
  const start = title === undefined ? [] : [run("─ ", DIM), run(title, { ...BOLD, ...look }), gap(1)];
  return <TextRow row={[...start, run("─".repeat(Math.max(0, useRoom().width - widthOf(start))), DIM)]} />;
}

/** A field with its caret. Of a text that is too long, the end is shown. */
export function TextField({ label, text }: { readonly label: string; readonly text: string }): ReactElement {
  const [start, typed] = [run(label, BOLD), [run(text)]];
  const excess = start.width + widthOf(typed) + 1 - useRoom().width;
  return <TextRow row={[start, ...(excess > 0 ? split(typed, excess + 1)[1] : typed), gap(1, { inverse: true })]} />;
}
