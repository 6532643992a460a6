import { execFileSync, spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { expect, onTestFinished, vi } from "vitest";
import { findProgram } from "./programs.ts";
import { BIN, USER_ENV } from "./turnlog.ts";

export const TMUX = findProgram("tmux");

const PATIENCE = { timeout: 60_000, interval: 50 };

// The outer shell outlives the program, to tell how it exited and whether it left the terminal as it found it.
const WRAPPER = `
  trap : INT; before=$(stty -g); echo "before turnlog"
  sh -c 'echo $$ > turnlog.pid; exec "$@"' sh "$@"; status=$?
  [ "$before" = "$(stty -g)" ] && echo "exited $status" || echo "left the terminal raw"
  read -r _`;

/** Runs the built command line in a real terminal, in a workspace's folder. The terminal goes when the test ends. */
export function terminal(work, args, { columns = 80, rows = 24, env = {} } = {}) {
  const server = ["-u", "-f", "/dev/null", "-S", work.path(`${randomUUID().slice(0, 8)}.sock`)];
  const { TMUX: _, ...outside } = USER_ENV;
  const settings = { cwd: work.folder, encoding: "utf8", env: { ...outside, LC_ALL: "C.UTF-8", ...env } };
  const tmux = (...words) => execFileSync(TMUX, [...server, ...words], settings);
  const hangUp = () => void spawnSync(TMUX, [...server, "kill-server"]);
  const size = (width, height) => ["-x", String(width), "-y", String(height)];
  tmux("new-session", "-d", ...size(columns, rows), "sh", "-c", WRAPPER, "sh", process.execPath, BIN, ...args);
  onTestFinished(hangUp);

  const screen = (...flags) => tmux("capture-pane", "-p", ...flags);
  /** Waits for a text or a pattern, and returns the screen that has it. */
  const sees = (wanted, ...flags) =>
    vi.waitFor(() => {
      const text = screen(...flags);
      expect(text).toMatch(wanted);
      return text;
    }, PATIENCE);
  return {
    screen,
    sees,
    hangUp,
    /** The screen with its colours, as escape codes. */
    painted: () => screen("-e"),
    /** Keys as tmux names them: "Left", "Enter", "C-c", "q". */
    press: (...keys) => void tmux("send-keys", ...keys),
    type: (text) => void tmux("send-keys", "-l", "--", text),
    resize: (width, height) => void tmux("resize-window", ...size(width, height)),
    /** From now on, all that the program writes to the terminal goes to this file too. */
    copyOutputTo: (file) => void tmux("pipe-pane", `cat > '${file}'`),
    signal: (name) => process.kill(Number(work.read("turnlog.pid")), name),
    /** Waits for the program to exit, checks that the terminal is as it was, and returns what is on it. */
    async exits(status) {
      const text = await sees(/exited \d+|left the terminal raw/, "-J", "-S", "-");
      expect(text).toContain(`exited ${status}`);
      expect(text).toContain("before turnlog");
      expect(tmux("display-message", "-p", "#{alternate_on} #{cursor_flag}").trim()).toBe("0 1");
      return text;
    },
  };
}

/** Waits until a check passes. */
export function eventually(check) {
  return vi.waitFor(check, PATIENCE);
}

/** The lines of a record, parsed. */
export function linesOf(work, file) {
  return work
    .read(file)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}
