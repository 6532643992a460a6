import { scratchFile } from "@turnlog/fixtures/scratch";
import { startMatch } from "turnlog";
import { playMatch, randomBot } from "turnlog/bots";
import { formatRecord, openTimeline, readRecord, recordMatch } from "turnlog/record";
import { expect, onTestFinished, vi } from "vitest";
import { PlayScreen } from "../../src/play/play-screen.ts";
import { loadPlayers } from "../../src/play/players.ts";
import { ReplayScreen } from "../../src/replay/replay-screen.ts";
import { textOf } from "../../src/text/row.ts";

/** Holds screens as a terminal does, and gives their frames as plain text. */
export function openScreens(first, size = { width: 80, height: 23 }) {
  const screens = [];
  const shell = {
    shaded: false,
    redraw() {},
    open: (screen) => screens.push(screen),
    leave: () => screens.pop().close(),
    fail(error) {
      throw error;
    },
  };
  screens.push(first(shell));
  onTestFinished(() => {
    while (screens.length > 0) shell.leave();
  });
  const rows = (room = size) => screens.at(-1).draw(room);
  const text = () => rows().map(textOf).join("\n");
  const press = (...keys) => {
    for (const key of keys) screens.at(-1).press(key);
    return screens.length > 0 ? text() : "";
  };
  return {
    rows,
    text,
    press,
    /** Types a line and presses Enter. */
    enter: (line) => press(...Array.from(line, (key) => (key === " " ? "space" : key)), "enter"),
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

export function viewerOf(game, record, options = {}) {
  const timeline = openTimeline(game, record);
  return {
    timeline,
    ...openScreens((shell) => new ReplayScreen(shell, { record: timeline.record, timeline, ...options })),
  };
}

export async function sitDown(game, specs, setup, deadlineMs) {
  const match = startMatch(game, { seed: "2", setup });
  const players = await loadPlayers(game, specs, match.players, deadlineMs);
  const recorder = recordMatch(match, scratchFile());
  const screen = openScreens((shell) => new PlayScreen(shell, { recorder, players }, {}));
  return { ...screen, match, stored: () => readRecord(recorder.file) };
}
