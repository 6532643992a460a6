import type { Prompt } from "turnlog";
import { seatLabel } from "#engine";
import { drawLine } from "../scene/line.ts";
import { BOLD, DIM, type Row, run } from "../text/row.ts";
import { type Cast, describeEnding } from "../widgets/header.ts";
import type { Turns } from "./turns.ts";

/** How the match ended, once the screen has come that far. */
export function shownEnding({ session, pacer, keyboard }: Turns, cast: Cast): string | undefined {
  return session.ending && !pacer.isBehind ? describeEnding(cast, session.ending, keyboard.viewer) : undefined;
}

/** The game's prompt, or else what is being waited for. */
export function drawStanding(turns: Turns, cast: Cast, prompt: Prompt | undefined): Row {
  const { session, pacer, metronome, player } = turns;
  const who = (seat: number): string => seatLabel(cast.game, cast.names, seat);
  const ending = shownEnding(turns, cast);
  if (ending !== undefined) return [run(`Game over. ${ending}`, { color: "yellow", bold: true })];
  if (pacer.isBehind) return [run(`${who(session.past.step(pacer.shown + 1).player)} plays…`, DIM)];
  const bot = session.match.active.find((seat) => !session.people.includes(seat));
  if (bot !== undefined) return [run(`${who(bot)} is thinking…`, DIM)];
  if (metronome?.clock.realTime && !metronome.isRunning) {
    return [run(metronome.isPaused ? "Paused. Press p to go on." : "Press one of the game's keys to start.", BOLD)];
  }
  if (prompt?.text) return drawLine(prompt.text);
  return player === undefined || metronome?.isRunning ? [] : [run(`${who(player)}, it is your turn.`)];
}
