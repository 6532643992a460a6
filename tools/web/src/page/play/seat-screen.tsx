import type { Admission, MatchInfo, MatchScreen, ScreenSnapshot, Snapshot } from "@turnlog/client";
import { type BeforeAndAfter, SeatController, withPromptMarks } from "@turnlog/presenter";
import { type ReactNode, useEffect, useReducer, useState } from "react";
import { type Screen, screenIn } from "../../protocol.ts";
import { titleOf } from "../../title.ts";
import { isForControl, isTabbing, useKeys } from "../keyboard.ts";
import { HOME_LINK } from "../links.ts";
import { setPace } from "../scene/motion.ts";
import { Stage } from "../scene/stage.tsx";
import { call, server } from "../server.ts";
import { Help } from "../widgets/help.tsx";
import { IconButton, IconLink } from "../widgets/icon-button.tsx";
import { Log, type Notice } from "../widgets/log.tsx";
import { SideTabs, useRoomForPanels } from "../widgets/side-tabs.tsx";
import { ActionBar } from "./action-bar.tsx";
import { interactionFor } from "./clicks.ts";
import { keyHelpOf, pressKey } from "./keys.ts";
import { MatchDialog } from "./match-dialog.tsx";
import { MovesDialog } from "./moves-dialog.tsx";
import { SeatList } from "./seat-list.tsx";

interface Props {
  readonly client: MatchScreen;
  readonly shown: ScreenSnapshot;
  readonly screen: Screen;
  /** That of the seat on show. */
  readonly info: MatchInfo;
  readonly admission: Admission;
  tokenOf(seat: unknown): string;
  /** Has `info` fetched again. */
  reload(): void;
}

/** A match as one seat, or a spectator, has it. */
export function SeatScreen(props: Props): ReactNode {
  const { client, shown, screen, info, admission, tokenOf, reload } = props;
  const seat = useSeatController(props);
  const { draft, controls } = seat;
  const { latest, isMyTurn } = shown;
  const invitations = info.invitations.filter((invitation) => latest.emptySeats?.includes(invitation.seat));
  const isInviting = invitations.length > 0;
  const [dialog, setDialog] = useState<"invite" | "match" | "moves" | undefined>(isInviting ? "invite" : undefined);
  const close = (): void => setDialog(undefined);
  const [tab, setTab] = useState<string>();
  const views = useViews(shown);
  useEffect(() => {
    document.title = `${isMyTurn ? "Your turn · " : ""}${titleOf(info.game.name)}`;
  });
  // The button that was pressed is gone by the next turn, and someone with only a keyboard would have to find the next.
  useEffect(() => {
    if (isMyTurn && !controls && isTabbing() && document.activeElement === document.body) {
      document.querySelector<HTMLElement>("button.card, .choices :is(button:enabled, input)")?.focus();
    }
  });
  useKeys((event) => {
    if (event.key !== ":" || info.seat === undefined) return !isForControl(event) && pressKey(seat, event.key);
    setDialog("moves");
    return true;
  });

  const scene = screen.scene && withPromptMarks(screen.scene, controls?.prompt, controls?.state.hasSelection ?? false);
  const log = (
    <Log
      seats={info.seats}
      step={shown.step}
      limit={shown.step}
      notices={[...changesOfHands(info, latest), ...screen.departures]}
      ending={screen.result?.text}
      isTerse={info.clock?.realTime}
      entryAt={(step) => shown.sentences[step - 1]}
    />
  );
  return (
    <div className="screen play">
      <header>
        <IconLink icon="home" label="All games" href={HOME_LINK} />
        <h1>{titleOf(info.game.name)}</h1>
        <SeatList info={info} snapshot={latest} />
        <IconButton icon="share" label="Links and more" onClick={() => setDialog("match")} />
        <Help game={info.game} scene={scene} keys={keyHelpOf(seat)} />
      </header>
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: any key does the same */}
      <main onClick={() => shown.isBehind && client.skipAhead()}>
        <Stage
          scene={scene}
          seats={info.seats}
          result={screen.result}
          hasPanels={useRoomForPanels()}
          interaction={isMyTurn ? interactionFor(scene, draft, controls) : undefined}
          views={views}
        />
      </main>
      <ActionBar {...{ seat, info, shown, screen, scene, admission }} onShowAll={() => setDialog("moves")} />
      <SideTabs scene={scene} tabs={{ Log: log }} chosen={tab} onChoose={setTab} />
      {dialog === "moves" && (
        <MovesDialog entries={seat.turn?.menu ?? []} onChoose={(entry) => draft.choose(entry)} onClose={close} />
      )}
      {(dialog === "match" || (dialog === "invite" && isInviting)) && (
        <MatchDialog
          {...{ seat, info, latest, invitations, admission, reload }}
          token={tokenOf(info.seat)}
          onClose={close}
        />
      )}
    </div>
  );
}

function useSeatController({ client, info, admission: { match }, tokenOf }: Props): SeatController {
  const [, redraw] = useReducer((count) => count + 1, 0);
  const [seat] = useState(() => {
    const { inputs } = server();
    return new SeatController(
      {
        screen: client,
        inputs,
        redraw,
        turnIn: screenIn,
        prompt: ({ player, ...input }) => call("prompt", { match, token: tokenOf(player), ...input }),
        isAway: () => document.hidden || document.querySelector("dialog[open]") !== null,
      },
      info,
    );
  });
  useEffect(() => seat.follow(), [seat]);
  const beatMs = client.isPaced ? undefined : info.clock?.ms;
  useEffect(() => {
    setPace(beatMs);
    return () => setPace(undefined);
  }, [beatMs]);
  return seat;
}

/** The view before and after the last step. */
function useViews({ view, step }: ScreenSnapshot): BeforeAndAfter {
  const [views, setViews] = useState({ step, before: view, after: view });
  if (views.step !== step) setViews({ step, before: views.after, after: view });
  return views;
}

/** It is what keeps a creator from looking at a friend's secrets unnoticed. */
function changesOfHands({ seats, hasSecrets }: MatchInfo, { reinvitedSeats = [] }: Snapshot): Notice[] {
  return (hasSecrets ? reinvitedSeats : []).map((seat) => {
    return { step: 0, text: `Someone else sat as ${seats[seat].name} before, and may have seen its secrets.` };
  });
}
