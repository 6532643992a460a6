import { InputError } from "@turnlog/base";
import { hasSecrets, type Viewer } from "@turnlog/engine";
import {
  isSpec,
  type MatchRecorder,
  PlayController,
  type RecordedMatch,
  ReplayController,
  type ReplayOptions,
} from "@turnlog/presenter";
import { openTimeline } from "@turnlog/record";
import { resumeRecord } from "@turnlog/record/node";
import { PlayScreen } from "./play/play-screen.tsx";
import { ReplayScreen } from "./replay/replay-screen.tsx";
import type { Screen, Shell } from "./terminal/shell.ts";
import { inTerminal } from "./terminal/terminal.tsx";
import { Foreground } from "./widgets/dialog.tsx";

/** Told of each record that a fork begins. */
type OnFork = (file: string) => void;

export interface ViewerOptions extends ReplayOptions {
  readonly onFork?: OnFork;
}

/** Shows a record until the person leaves. */
export function openViewer(options: ViewerOptions): Promise<void> {
  return inTerminal((shell) => viewerScreen(shell, options));
}

/** Lets people play until they leave. However that happens, the record is closed, and so are the bots. */
export function openPlay(recorded: RecordedMatch, onFork: OnFork): Promise<void> {
  return inTerminal((shell) => playScreen(shell, recorded, "all", onFork));
}

export function viewerScreen(shell: Shell, options: ViewerOptions): Screen {
  const foreground = new Foreground();
  const replay = new ReplayController(options, shell, foreground);
  const fork = (recorded: RecordedMatch): void => {
    const { file } = recorded.recorder;
    options.onFork?.(file);
    foreground.tell(`The fork is in ${file}. This is the original.`);
    shell.open(playScreen(shell, recorded, replay.viewpoint.viewer, options.onFork));
  };
  return {
    element: <ReplayScreen replay={replay} foreground={foreground} onFork={fork} onQuit={() => shell.leave()} />,
    close: () => replay.close(),
  };
}

/** `spectator` is who watches if only bots play. */
export function playScreen(shell: Shell, recorded: RecordedMatch, spectator: Viewer, onFork?: OnFork): Screen {
  const { match, file } = recorded.recorder;
  const { game, stepCount: at } = match;
  // A name that only says who played before a fork or a break gives way to who plays now.
  const names = match.names.map((name, seat) => (isSpec(game, name) ? recorded.players.names[seat] : name));
  const foreground = new Foreground();
  const reopen = (): MatchRecorder => resumeRecord(openTimeline(game, file));
  const play = new PlayController({ ...recorded, reopen }, spectator, shell, foreground);
  const review = (): void => {
    try {
      const timeline = openTimeline(game, file);
      const viewer = hasSecrets(game) ? play.hotSeat.viewer : "all";
      shell.open(viewerScreen(shell, { record: timeline.record, timeline, viewer, at, onFork }));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      foreground.complain(error.message);
    }
  };
  return {
    element: (
      <PlayScreen
        {...{ play, foreground }}
        seated={{ game, names, teams: match.teams }}
        onReview={review}
        onQuit={() => shell.leave()}
      />
    ),
    close: () => play.close(),
  };
}
