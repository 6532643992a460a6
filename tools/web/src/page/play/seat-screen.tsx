import type { Admission, MatchInfo } from "@turnlog/client";
import { type BeforeAndAfter, withPromptMarks } from "@turnlog/presenter";
import { type ReactNode, useEffect, useState } from "react";
import type { ScreenUpdate } from "../../protocol.ts";
import { titleOf } from "../../title.ts";
import { isForControl, isTabbing, useKeys } from "../keyboard.ts";
import { HOME_LINK } from "../links.ts";
import { Stage } from "../scene/stage.tsx";
import { useStore } from "../store.ts";
import { Help } from "../widgets/help.tsx";
import { IconButton, IconLink } from "../widgets/icon-button.tsx";
import { Log } from "../widgets/log.tsx";
import { SideTabs, useRoomForPanels } from "../widgets/side-tabs.tsx";
import { ActionBar } from "./action-bar.tsx";
import { interactionFor } from "./clicks.ts";
import type { FollowedMatch } from "./live-match.ts";
import { MatchDialog } from "./match-dialog.tsx";
import { MovesDialog } from "./moves-dialog.tsx";
import { Player } from "./player.ts";
import { SeatList } from "./seat-list.tsx";

interface Props {
  readonly live: FollowedMatch;
  readonly info: MatchInfo;
  readonly shown: ScreenUpdate;
  readonly admission: Admission;
}

/** A match as one seat, or a spectator, has it. */
export function SeatScreen({ live, info, shown, admission }: Props): ReactNode {
  const [player] = useState(() => new Player(live, info));
  const { decision, controls } = player;
  const latest = live.latest ?? shown;
  const { result, scene: plain } = shown.screen;
  const isInviting = info.invitations.some(({ seat }) => latest.emptySeats?.includes(seat));
  const [dialog, setDialog] = useState<"invite" | "match" | "moves" | undefined>(isInviting ? "invite" : undefined);
  const close = (): void => setDialog(undefined);
  const [tab, setTab] = useState<string>();
  const views = useViews(shown);
  useStore(player);
  useEffect(() => player.follow(), [player]);
  useEffect(() => {
    document.title = `${live.isMyTurn ? "Your turn · " : ""}${titleOf(info.game.name)}`;
  });
  // The button that was pressed is gone by the next turn, and someone with only a keyboard would have to find the next.
  useEffect(() => {
    if (live.isMyTurn && !controls && isTabbing() && document.activeElement === document.body) {
      document.querySelector<HTMLElement>("button.card, .choices :is(button:enabled, input)")?.focus();
    }
  });
  useKeys((event) => {
    if (event.key !== ":" || info.seat === undefined) return !isForControl(event) && player.press(event.key);
    setDialog("moves");
    return true;
  });

  const scene = plain && withPromptMarks(plain, controls?.prompt, controls?.state.hasSelection ?? false);
  const interaction = live.isMyTurn ? interactionFor(scene, decision, controls) : undefined;
  const log = (
    <Log
      seats={info.seats}
      step={shown.step}
      limit={shown.step}
      ending={result?.text}
      isTerse={info.clock?.realTime}
      entryAt={live.entryAt}
      onReach={live.reachBack}
    />
  );
  return (
    <div className="screen play">
      <header>
        <IconLink icon="home" label="All games" href={HOME_LINK} />
        <h1>{titleOf(info.game.name)}</h1>
        <SeatList info={info} update={latest} heardAt={live.heardAt} />
        <IconButton icon="share" label="Links and more" onClick={() => setDialog("match")} />
        <Help game={info.game} scene={scene} keys={player.keyHelp()} />
      </header>
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: any key does the same */}
      <main onClick={() => live.isBehind && live.skipToPresent()}>
        <Stage
          scene={scene}
          seats={info.seats}
          result={result}
          hasPanels={useRoomForPanels()}
          interaction={interaction}
          views={views}
        />
      </main>
      <ActionBar
        player={player}
        info={info}
        shown={shown}
        scene={scene}
        admission={admission}
        onShowAll={() => setDialog("moves")}
      />
      <SideTabs scene={scene} tabs={{ Log: log }} chosen={tab} onChoose={setTab} />
      {dialog === "moves" && (
        <MovesDialog entries={latest.screen.menu} onChoose={(entry) => decision.choose(entry)} onClose={close} />
      )}
      {(dialog === "match" || (dialog === "invite" && isInviting)) && (
        <MatchDialog live={live} info={info} screen={latest.screen} onClose={close} />
      )}
    </div>
  );
}

/** The view before and after the last step. */
function useViews({ view, step }: ScreenUpdate): BeforeAndAfter {
  const [views, setViews] = useState({ step, before: view, after: view });
  if (views.step !== step) setViews({ step, before: views.after, after: view });
  return views;
}
