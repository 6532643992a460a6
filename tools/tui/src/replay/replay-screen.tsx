import {
  describeEnding,
  type RecordedMatch,
  type ReplayController,
  type Viewpoint,
  withTimeline,
} from "@turnlog/presenter";
import { type ReactElement, type ReactNode, useReducer } from "react";
import { panBinding } from "../scene/camera.ts";
import { drawLine } from "../scene/line.ts";
import { scrollBinding } from "../scene/panels.tsx";
import { SceneView, useSceneControls } from "../scene/scene-view.tsx";
import { useKeys } from "../terminal/keyboard.tsx";
import { BOLD, DIM, gap, type Row, run, widthOf } from "../text/row.ts";
import { type Binding, dispatch, KeyLines } from "../widgets/bindings.tsx";
import type { Foreground } from "../widgets/dialog.tsx";
import { drawViewer, ScreenFrame } from "../widgets/frame.tsx";
import { Log } from "../widgets/log.tsx";
import { useRoom, WithAside, WithLog } from "../widgets/pane.tsx";
import { StateTree } from "../widgets/state-tree.tsx";
import { Paragraph, Spread } from "../widgets/text.tsx";
import { ChancesPane } from "./chances-pane.tsx";
import { askToFork } from "./fork.ts";
import { navigationBindings } from "./navigation.ts";
import { NOTE_ROWS, NotesPane } from "./notes-pane.tsx";
import { TimelineBar } from "./timeline-bar.tsx";
import { WithTrace } from "./trace-pane.tsx";
import { type Debugger, useDebugger } from "./use-debugger.ts";
import { WatchesPane } from "./watches.tsx";

const MESSAGE_ROWS = 4;
const TREE_BESIDE_LOG_FROM = 120;

interface ReplayProps {
  readonly replay: ReplayController;
  readonly foreground: Foreground;
  onFork(recorded: RecordedMatch): void;
  onQuit(): void;
}

/** The viewer: a record's scene and log at any step, and the debugger's tools around them. */
export function ReplayScreen({ replay, foreground, onFork, onQuit }: ReplayProps): ReactElement {
  const { viewpoint, seated, notes, chances, watches, autoplay } = replay;
  const { step, event, length, viewer } = viewpoint;
  const { record, timeline } = viewpoint.opened;
  const tools = useDebugger(replay, foreground);
  const controls = useSceneControls();
  const [notesMode, nextNotesMode] = useReducer((mode: number) => (mode + 1) % NOTE_ROWS.length, 0);

  const fork = (): void => {
    autoplay.stop();
    withTimeline(replay, (opened) => askToFork(replay, foreground, opened, onFork));
  };
  const bindings: Binding[] = [
    ...tools.paneBindings,
    ...navigationBindings(replay, foreground),
    ...tools.bindings,
    ...(notes.exist
      ? [{ keys: ["b"], label: "notes", help: "bots' notes: more, none", act: () => nextNotesMode() }]
      : []),
    ...(chances.forecasts.length > 0
      ? [
          {
            keys: ["s", "S"],
            label: "swing",
            help: "next, previous swing",
            act: (index: number) => chances.seekSwing(index === 0 ? 1 : -1),
          },
        ]
      : []),
    { keys: ["f"], label: "fork", help: "fork from here", act: fork },
    { keys: ["v"], label: "seat", help: "see as each seat", act: () => replay.nextViewer() },
    panBinding(controls.camera),
    scrollBinding(controls.panelScroll),
  ];
  const always: Binding[] = [
    {
      keys: ["?"],
      label: "help",
      help: "this help",
      act: () => foreground.open({ bindings: [...bindings, ...always] }),
    },
    { keys: ["q"], label: "quit", help: "quit", act: onQuit },
  ];
  useKeys((key) => {
    foreground.clear();
    dispatch([...bindings, ...always], key);
  });

  const scene = viewpoint.scene();
  const status = timeline ? (scene?.status ?? "") : "The game is not at hand. Name its file with --game PATH.";
  const ending = record.ending && describeEnding(seated, record.ending, viewer);
  const log = (
    <Log
      {...{ seated, step, event, length, ending }}
      narrations={replay.narrations}
      departures={record.departures}
      looksAhead={viewer === "all"}
    />
  );
  const tree = <RecordTree viewpoint={viewpoint} tools={tools} />;
  return (
    <ScreenFrame
      title={record.header.game}
      seated={seated}
      place={placeOf(replay)}
      status={drawLine(status)}
      foreground={foreground}
      footer={
        <>
          <NotesPane notes={notes} viewpoint={viewpoint} rows={NOTE_ROWS[notesMode]} />
          <ChancesPane chances={chances} viewpoint={viewpoint} />
          <WatchesPane watches={watches} viewpoint={viewpoint} />
          <Messages replay={replay} notice={foreground.notice} />
          <TimelineBar replay={replay} />
        </>
      }
      keys={<KeyLines bindings={bindings} always={always} />}
    >
      <WithTrace outline={tools.trace}>
        {scene ? (
          <WithAside aside={tools.isInspecting && tree}>
            <SceneView
              scene={scene}
              controls={controls}
              log={<WideLog log={log} tree={!tools.isInspecting && tree} />}
            />
          </WithAside>
        ) : timeline ? (
          <WithLog log={log}>{tree}</WithLog>
        ) : (
          log
        )}
      </WithTrace>
    </ScreenFrame>
  );
}

function RecordTree({ viewpoint, tools }: { readonly viewpoint: Viewpoint; readonly tools: Debugger }): ReactElement {
  return <StateTree outline={tools.outline} states={viewpoint.states()} isFocused={tools.isInspecting} />;
}

/** A log with room to spare has the tree beside it. */
function WideLog({ log, tree }: { readonly log: ReactNode; readonly tree: ReactNode }): ReactElement {
  return <WithAside aside={useRoom().width >= TREE_BESIDE_LOG_FROM && tree}>{log}</WithAside>;
}

function placeOf({ viewpoint, seated, isFollowing }: ReplayController): Row {
  const { step, event, length, viewer, opened } = viewpoint;
  const seen = event === undefined ? [] : viewpoint.seenEvents();
  const past = seen.filter(({ index }) => event !== undefined && index <= event);
  return [
    run(isFollowing && !opened.record.ending ? "following  " : "", { color: "green" }),
    ...drawViewer(seated.game, viewer),
    run(event === undefined ? "" : `event ${past.length}/${seen.length}  `),
    run(`step ${step}/${length}`, BOLD),
  ];
}

/** A notice, or else the event in hand as it is stored, or else what differs at this step; and what the tools are doing. */
function Messages({
  replay,
  notice,
}: {
  readonly replay: ReplayController;
  readonly notice: Row | undefined;
}): ReactElement {
  const { viewpoint, lastChange, search, differences } = replay;
  const { width } = useRoom();
  const inHand = viewpoint.seenEvents().find(({ index }) => index === viewpoint.event);
  const stored = inHand && [run(JSON.stringify(inHand.event), DIM)];
  const message = notice ?? stored ?? drawLine(differences.message() ?? []);
  const status = [lastChange, search, differences]
    .map((tool) => tool.status())
    .flatMap((part) => (part.length > 0 ? [gap(2), ...drawLine(part)] : []));
  if (widthOf(message) + widthOf(status) < width) return <Spread left={message} right={status} />;
  return <Paragraph row={message.length > 0 ? message : status} limit={message === stored ? 1 : MESSAGE_ROWS} />;
}
