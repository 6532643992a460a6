import { narrate, type Prompt, type Scene, seatLabel, seatStyle } from "@turnlog/engine";
import { hasLeft, lensOf } from "@turnlog/engine/internal";
import { describeEnding, Narrations, outlineScene, type PlayController, type SeatedGame } from "@turnlog/presenter";
import { Box } from "ink";
import { type ReactElement, useMemo } from "react";
import { drawLine } from "../scene/line.ts";
import { type SceneControls, SceneView } from "../scene/scene-view.tsx";
import { BOLD, DIM, type Row, run } from "../text/row.ts";
import { Log } from "../widgets/log.tsx";
import { TextRow } from "../widgets/text.tsx";

interface BoardProps {
  readonly play: PlayController;
  readonly seated: SeatedGame;
  readonly scene: Scene | undefined;
  readonly controls: SceneControls;
}

/** The scene and the log of a match in play, as the person at the keyboard may see them. */
export function Board({ play, seated, scene, controls }: BoardProps): ReactElement {
  const { table, pacer, hotSeat, seen, undos } = play;
  const { game } = table.match;
  const departures = table.match.departures.map((left) => ({ ...left, step: seen.stepsBy(left.step) }));
  const { viewer } = hotSeat;
  // After an undo, the same numbers stand for other steps.
  const narrations = useMemo(
    () =>
      new Narrations((step) => {
        const own = seen.ownNumberOf(step);
        return narrate(game, table.match.stateAt(own - 1), table.match.step(own), viewer);
      }),
    [viewer, seen, undos],
  );
  const log = (
    <Log
      {...{ seated, narrations, departures }}
      step={pacer.shown}
      length={pacer.shown}
      ending={shownEnding(play, seated)}
      terse={play.gameClock?.clock.realTime}
    />
  );
  const viewAt = (step: number): object => lensOf(game, viewer).state(table.match.stateAt(seen.ownNumberOf(step)));
  const drawn = scene ?? outlineScene({ before: viewAt(pacer.shown - 1), after: viewAt(pacer.shown) });
  const cursor = play.player === undefined ? undefined : play.controls?.cursor;
  return <SceneView scene={drawn} {...{ log, controls, cursor }} />;
}

/** What hides the game while the keyboard goes from one person to the next. */
export function Handover({
  seated: { game, names },
  person,
}: {
  readonly seated: SeatedGame;
  readonly person: number;
}): ReactElement {
  const name = run(seatLabel(game, names, person), { color: seatStyle(game, person).color, bold: true });
  return (
    <Box flexGrow={1} flexDirection="column" alignItems="center" justifyContent="center" rowGap={1}>
      <TextRow row={[run("Pass the keyboard to "), name]} />
      <TextRow row={[run("Press Enter when nobody else is looking.", DIM)]} />
    </Box>
  );
}

/** How the match ended, once the screen has come that far. */
function shownEnding({ table, pacer, hotSeat }: PlayController, seated: SeatedGame): string | undefined {
  return table.ending && !pacer.isBehind ? describeEnding(seated, table.ending, hotSeat.viewer) : undefined;
}

/** The game's prompt, or else what is being waited for. */
export function drawStatus(controller: PlayController, seated: SeatedGame, prompt: Prompt | undefined): Row {
  const { table, pacer, seen, gameClock, player } = controller;
  const who = (seat: number): string => seatLabel(seated.game, seated.names, seat);
  const ending = shownEnding(controller, seated);
  if (ending !== undefined) return [run(`Game over. ${ending}`, { color: "yellow", bold: true })];
  if (pacer.isBehind) return [run(`${who(table.match.step(seen.ownNumberOf(pacer.shown + 1)).player)} plays…`, DIM)];
  const bot = table.match.active.find((seat) => !table.people.includes(seat) || hasLeft(table.match, seat));
  if (bot !== undefined) return [run(`${who(bot)} is thinking…`, DIM)];
  if (gameClock?.clock.realTime && !gameClock.isRunning) {
    return [run(gameClock.isPaused ? "Paused. Press p to go on." : "Press one of the game's keys to start.", BOLD)];
  }
  if (prompt?.text) return drawLine(prompt.text);
  return player === undefined || gameClock?.isRunning ? [] : [run(`${who(player)}, it is your turn.`)];
}
