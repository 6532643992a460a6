import { setImmediate } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import { scratchFile } from "@turnlog/fixtures/scratch";
import { render } from "ink-testing-library";
import { createElement } from "react";
import { startMatch } from "turnlog";
import { playMatch, randomBot } from "turnlog/bots";
import { formatRecord, openTimeline, readRecord, recordMatch } from "turnlog/record";
import { expect, onTestFinished, vi } from "vitest";
import { loadPlayers } from "../../src/play/players.ts";
import { playScreen, viewerScreen } from "../../src/screens.tsx";
import { App } from "../../src/terminal/app.tsx";
import { Shell } from "../../src/terminal/shell.ts";

// biome-ignore format: a table
const BYTES = {
  up: "\u001b[A", down: "\u001b[B", right: "\u001b[C", left: "\u001b[D", home: "\u001b[H", end: "\u001b[F",
  pageup: "\u001b[5~", pagedown: "\u001b[6~", escape: "\u001b", enter: "\r", space: " ", tab: "\t", backspace: "\u007f",
};

/** Enough turns of the event loop for one key to be read, handled and drawn. */
async function settle() {
  for (let turn = 0; turn < 8; turn++) await setImmediate();
}

/** Runs the application on a first screen, and gives its frames as plain text. */
export async function openScreens(first, size = { width: 80, height: 23 }) {
  let failure;
  const shell = new Shell((failures) => {
    [failure] = failures;
  });
  shell.open(first(shell));
  const app = (room) => createElement(App, { shell, size: room, palette: "none", onInterrupt() {} });
  const ink = render(app(size));
  const close = () => {
    shell.close();
    ink.unmount();
  };
  onTestFinished(close);

  const text = () => {
    if (failure) throw failure;
    return stripVTControlCharacters(ink.lastFrame());
  };
  async function press(...keys) {
    for (const key of keys) {
      ink.stdin.write(BYTES[key] ?? key);
      await settle();
    }
    return text();
  }
  await settle();
  return {
    text,
    press,
    close,
    /** The frame as Ink wrote it. */
    raw: ink.lastFrame,
    /** Sends text all at once, as a paste does. */
    paste: (pasted) => ink.stdin.write(pasted),
    /** Types a line and presses Enter. */
    enter: (line) => press(...line, "enter"),
    async resize(room) {
      Object.defineProperty(ink.stdout, "columns", { value: room.width, configurable: true });
      ink.rerender(app(room));
      await settle();
      return text();
    },
    sees: (wanted) => vi.waitFor(() => expect(text()).toMatch(wanted), { timeout: 60_000, interval: 10 }),
  };
}

/** The record of a match between a game's own bots, or random ones. */
export async function recordOf(game, { setup, maxSteps } = {}) {
  const match = startMatch(game, { seed: "secret-seed", setup });
  const bot = Object.values(game.bots ?? {})[0] ?? randomBot;
  await playMatch(match, Array(match.players).fill(bot), { maxSteps });
  return { file: scratchFile(), content: formatRecord(match) };
}

export async function viewerOf(game, record, options = {}) {
  const timeline = openTimeline(game, record);
  return {
    timeline,
    ...(await openScreens((shell) => viewerScreen(shell, { record: timeline.record, timeline, ...options }))),
  };
}

export async function sitDown(game, specs, setup, deadlineMs) {
  const match = startMatch(game, { seed: "2", setup });
  const players = await loadPlayers(game, specs, match.players, deadlineMs);
  const recorder = recordMatch(match, scratchFile());
  const screen = await openScreens((shell) => playScreen(shell, { recorder, players }, "all"));
  return { ...screen, match, stored: () => readRecord(recorder.file) };
}
