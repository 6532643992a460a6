import { Box, Text } from "ink";
import { cloneElement, type ReactElement, useSyncExternalStore } from "react";
import { type Palette, PaletteContext } from "../text/palette.ts";
import { RoomContext, type Size, useRoom } from "../widgets/pane.tsx";
import { KeyboardProvider } from "./keyboard.tsx";
import type { Shell } from "./shell.ts";

const SMALLEST: Size = { width: 30, height: 9 };

interface AppProps {
  readonly shell: Shell;
  readonly size: Size;
  readonly palette: Palette;
  onInterrupt(): void;
}

/** The terminal's application. The screens under the top one keep their state, out of sight. */
export function App({ shell, size, palette, onInterrupt }: AppProps): ReactElement {
  const handle = (press: () => void): void => {
    // A key must meet the screen of the present, so a frame that is due is drawn first. React does that in a microtask.
    if (shell.isStale) shell.redrawNow();
    queueMicrotask(() => {
      try {
        press();
        shell.redrawNow();
      } catch (error) {
        shell.fail(error);
      }
    });
  };
  return (
    <PaletteContext value={palette}>
      <RoomContext value={size}>
        <KeyboardProvider handle={handle} onInterrupt={onInterrupt}>
          <Screens shell={shell} />
        </KeyboardProvider>
      </RoomContext>
    </PaletteContext>
  );
}

function Screens({ shell }: Pick<AppProps, "shell">): ReactElement {
  useSyncExternalStore(shell.subscribe, () => shell.version);
  const size = useRoom();
  const fits = size.width >= SMALLEST.width && size.height >= SMALLEST.height;
  return (
    <Box {...size} flexDirection="column" overflowY="hidden">
      {!fits && <Text>The terminal is too small.</Text>}
      {shell.screens.map(({ element }, depth, { length }) => (
        <Box key={depth} flexGrow={1} display={fits && depth === length - 1 ? "flex" : "none"}>
          {/* What a screen shows lives in its controller, so it is drawn again though its props are the same. */}
          {cloneElement(element)}
        </Box>
      ))}
    </Box>
  );
}
