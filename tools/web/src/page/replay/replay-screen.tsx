import { type ReactNode, useEffect, useMemo, useState } from "react";
import { flushSync } from "react-dom";
import type { Replay, Track } from "../../page-data.ts";
import { titleOf } from "../../title.ts";
import { isForControl, useKeys } from "../keyboard.ts";
import { SMALL_SCREEN, useMediaQuery } from "../media-query.ts";
import { Stage } from "../scene/stage.tsx";
import { useStore } from "../store.ts";
import { Help, type KeyHelp } from "../widgets/help.tsx";
import { SideTabs, useRoomForPanels } from "../widgets/side-tabs.tsx";
import { StateTree } from "../widgets/state-tree.tsx";
import { Chances } from "./chances.tsx";
import { Notes, notedSteps } from "./notes.tsx";
import { Playback } from "./playback.ts";
import { ReplayLog } from "./replay-log.tsx";
import { Transport } from "./transport.tsx";

const LEAP = 10;

const KEYS: readonly KeyHelp[] = [
  ["← →", "a step; ten with Shift"],
  ["↑ ↓", "an event"],
  ["PgUp PgDn", "ten steps"],
  ["Home End", "the start, the end"],
  ["Space", "play or pause"],
  ["/", "search the log"],
  ["n N", "the next hit, the previous one"],
];

interface Props {
  readonly replay: Replay;
  /** It goes at the start of the header. */
  readonly back?: ReactNode;
  /** What else the header offers at a step. */
  toolAt?(step: number): ReactNode;
}

/** A finished match, to step through. */
export function ReplayScreen({ replay, back, toolAt }: Props): ReactNode {
  const [playback] = useState(() => new Playback(replay));
  useStore(playback);
  useEffect(() => {
    window.addEventListener("hashchange", playback.followAddress);
    return () => {
      window.removeEventListener("hashchange", playback.followAddress);
      playback.close();
    };
  }, [playback]);

  // On a phone the log needs all the height that there is, so its tools have a tab of their own.
  const isSmall = useMediaQuery(SMALL_SCREEN);
  const [tab, setTab] = useState<string>();
  const openSearch = (): void => {
    flushSync(() => setTab(isSmall ? "Search" : "Log"));
    const field = document.querySelector<HTMLInputElement>("#search");
    field?.focus();
    field?.select();
  };
  useKeys((event) => press(playback, event, openSearch));
  const { track } = playback;
  const { before, after } = playback.snapshots();
  const { scene } = after;
  const noted = useMemo(() => notedSteps(track), [track]);
  const views = { before: before.state, after: after.state };
  return (
    <div className="screen replay">
      <header>
        {back}
        <h1>{titleOf(replay.game.name)}</h1>
        <div id="seats">
          {replay.seats.map(({ label, color }, seat) => (
            <bdi key={seat} className="seat" data-color={color}>
              {label}
            </bdi>
          ))}
        </div>
        <p className="caption dim">{track.caption}</p>
        {replay.tracks.length > 1 && (
          <select
            id="viewer"
            aria-label="View as"
            value={track.viewer}
            onChange={({ target }) => playback.viewAs(target.value)}
          >
            {replay.tracks.map((other) => (
              <option key={other.viewer} value={other.viewer}>
                {viewerName(replay, other)}
              </option>
            ))}
          </select>
        )}
        {toolAt?.(playback.step)}
        <Help game={replay.game} scene={scene} keys={KEYS} />
      </header>
      <main>
        <Stage
          scene={scene}
          seats={replay.seats}
          result={playback.isAtEnd ? track.result : undefined}
          hasPanels={useRoomForPanels()}
          views={views}
        />
      </main>
      <SideTabs
        chosen={tab}
        onChoose={setTab}
        scene={scene}
        tabs={{
          Log: <ReplayLog playback={playback} hasTools={!isSmall} />,
          Search: isSmall && <ReplayLog playback={playback} hasTools />,
          State: views.after !== undefined && <StateTree states={views} />,
          Chances: track.chances && <Chances playback={playback} chances={track.chances} />,
          Notes: noted.length > 0 && <Notes playback={playback} steps={noted} />,
        }}
      />
      <Transport playback={playback} />
    </div>
  );
}

function viewerName({ seats }: Replay, { viewer }: Track): string {
  if (typeof viewer === "number") return `As ${seats[viewer].name}`;
  return viewer === "all" ? "Everything" : "As the public";
}

/** Does what a key does, and says whether that is anything. */
function press(playback: Playback, event: KeyboardEvent, openSearch: () => void): boolean {
  const { step, length } = playback;
  const stride = event.shiftKey ? LEAP : 1;
  const isInList = event.target instanceof HTMLSelectElement;
  const actions: Readonly<Record<string, (() => void) | false>> = {
    Home: () => playback.seek(0),
    End: () => playback.seek(length),
    ArrowLeft: () => playback.seek(step - stride),
    ArrowRight: () => playback.seek(step + stride),
    PageUp: () => playback.seek(step - LEAP),
    PageDown: () => playback.seek(step + LEAP),
    // A list that has the focus keeps ↑ and ↓, by which the keyboard chooses in it, and no other key.
    ArrowUp: !isInList && (() => playback.moveByEvent(-1)),
    ArrowDown: !isInList && (() => playback.moveByEvent(1)),
    " ": (isInList || !isForControl(event)) && (() => playback.togglePlay()),
    "/": openSearch,
    Enter: !isForControl(event) && playback.hits.length > 0 && (() => playback.jumpToHit(event.shiftKey ? -1 : 1)),
    n: () => playback.jumpToHit(1),
    N: () => playback.jumpToHit(-1),
  };
  const action = actions[event.key];
  if (action) action();
  return Boolean(action);
}
