import { type Prompt, seatLabel } from "@turnlog/engine";
import { describeEnding, type PlayController, type SeatedGame } from "@turnlog/presenter";
import { drawLine } from "../scene/line.ts";
import { BOLD, DIM, type Row, run } from "../text/row.ts";

/** How the match ended, once the screen has come that far. */
export function shownEnding({ table, pacer, hotSeat }: PlayController, lineup: SeatedGame): string | undefined {
  return table.ending && !pacer.isBehind ? describeEnding(lineup, table.ending, hotSeat.viewer) : undefined;
}

/** The game's prompt, or else what is being waited for. */
export function drawStatus(controller: PlayController, lineup: SeatedGame, prompt: Prompt | undefined): Row {
  const { table, pacer, gameClock, player } = controller;
  const who = (seat: number): string => seatLabel(lineup.game, lineup.names, seat);
  const ending = shownEnding(controller, lineup);
  if (ending !== undefined) return [run(`Game over. ${ending}`, { color: "yellow", bold: true })];
  if (pacer.isBehind) return [run(`${who(table.match.step(pacer.shown + 1).player)} plays…`, DIM)];
  const bot = table.match.active.find((seat) => !table.people.includes(seat));
  if (bot !== undefined) return [run(`${who(bot)} is thinking…`, DIM)];
  if (gameClock?.clock.realTime && !gameClock.isRunning) {
    return [run(gameClock.isPaused ? "Paused. Press p to go on." : "Press one of the game's keys to start.", BOLD)];
  }
  if (prompt?.text) return drawLine(prompt.text);
  return player === undefined || gameClock?.isRunning ? [] : [run(`${who(player)}, it is your turn.`)];
}
