import { hasSecrets } from "@turnlog/engine";
import { choosableCards, type PlayController, type SeatedGame } from "@turnlog/presenter";
import { Box } from "ink";
import { type ReactElement, useLayoutEffect, useRef, useState } from "react";
import { panBinding } from "../scene/camera.ts";
import { drawLine } from "../scene/line.ts";
import { scrollBinding } from "../scene/panels.tsx";
import { useSceneControls } from "../scene/scene-view.tsx";
import { useKeys, useReplayKeys } from "../terminal/keyboard.tsx";
import type { Key } from "../terminal/keys.ts";
import { BOLD, run, wrap } from "../text/row.ts";
import { type Binding, dispatch, KeyLines } from "../widgets/bindings.tsx";
import type { Foreground } from "../widgets/dialog.tsx";
import { drawViewer, ScreenFrame } from "../widgets/frame.tsx";
import { useRoom, WithAside } from "../widgets/pane.tsx";
import { TextRows } from "../widgets/text.tsx";
import { Board, drawStatus, Handover } from "./board.tsx";
import { type CommandMenu, useCommandMenu } from "./command-menu.tsx";
import { actionBindings, cursorBindings } from "./controls-bindings.ts";

const MESSAGE_ROWS = 2;
const ONE_KEY_LINE_FROM = 130;
const MOST_TYPED_AHEAD = 64;

interface PlayProps {
  readonly play: PlayController;
  readonly seated: SeatedGame;
  readonly foreground: Foreground;
  /** Opens the viewer on the match, once it has ended. */
  onReview(): void;
  onQuit(): void;
}

/** A match in play, in the viewer's layout. */
export function PlayScreen({ play, seated, foreground, onReview, onQuit }: PlayProps): ReactElement {
  const { table, pacer, hotSeat, controls } = play;
  const { game } = table.match;
  const { width } = useRoom();
  const awaited = pacer.isBehind ? undefined : hotSeat.awaited;
  const prompt = play.prompt();
  const scene = awaited === undefined ? play.scene(prompt) : undefined;
  const sceneControls = useSceneControls();
  const menu = useCommandMenu(play, foreground, choosableCards(scene?.hands));
  const typeAhead = useTypeAhead(play);
  const replayKeys = useReplayKeys();
  // While the bots think there is no prompt to say so.
  const gameBindsQ = useRef(false);
  if (prompt || table.ending) gameBindsQ.current = prompt?.actions.some(({ key }) => key === "q") ?? false;

  /** The keys of this moment in the game. */
  const turnBindings = (): readonly Binding[] => {
    const enter = (label: string, act: () => void): Binding[] => [{ keys: ["enter"], label, help: label, act }];
    if (menu.isTyping) return [...menu.hints, { keys: ["escape"], label: "cancel", help: "cancel" }];
    if (pacer.isBehind) return [];
    if (table.ending) return enter("review the match", onReview);
    if (awaited !== undefined) return enter("show", () => play.passTo(awaited));
    if (!controls || !prompt || menu.hasForm) return play.player === undefined ? [] : menu.hints;
    const actions = actionBindings(prompt.actions, (action) => play.act(action));
    return [...actions, ...cursorBindings(controls, scene?.grid), panBinding(sceneControls.camera)];
  };
  const ofTurn = [...turnBindings(), scrollBinding(sceneControls.panelScroll)];
  const showHelp = (): void => foreground.open({ bindings: [...ofTurn, ...own] });
  const own: Binding[] = ownBindings(play, menu, gameBindsQ.current, { showHelp, quit: onQuit });

  useKeys((key) => {
    foreground.clear();
    if (pacer.isBehind) {
      // A key that hurries the bots along must not also dismiss what comes after them.
      const onlyHurries = table.ending !== undefined || hotSeat.awaited !== undefined;
      play.skipToPresent();
      if (onlyHurries) dispatch(own, key);
      else replayKeys([key]);
    } else if (menu.isTyping) menu.press(key);
    else if (dispatch(own, key)) return;
    else if (table.isBusy) typeAhead(key);
    else if (dispatch(ofTurn, key)) return;
    else if ((!controls || menu.hasForm) && play.player !== undefined) menu.press(key);
  });

  const seen = hasSecrets(game) && awaited === undefined ? drawViewer(game, hotSeat.viewer) : [];
  const hasMenu = menu.isTyping || menu.hasForm || (!controls && table.people.length > 0 && !table.ending);
  // Any notice, and under it the game's prompt or how things stand.
  const notice = foreground.notice ? wrap(foreground.notice, width, MESSAGE_ROWS) : [];
  const status =
    notice.length < MESSAGE_ROWS ? wrap(drawStatus(play, seated, prompt), width, MESSAGE_ROWS - notice.length) : [];
  return (
    <ScreenFrame
      title={game.name}
      seated={seated}
      place={[...seen, run(`step ${play.stepNumber}`, BOLD)]}
      status={drawLine(scene?.status ?? "")}
      foreground={foreground}
      footer={<TextRows rows={[[], ...notice, ...status].slice(-MESSAGE_ROWS)} />}
      keys={<KeyLines bindings={ofTurn} always={menu.isTyping ? [] : own} rows={width < ONE_KEY_LINE_FROM ? 2 : 1} />}
    >
      {awaited === undefined ? (
        <WithAside aside={hasMenu && (menu.element || <Box />)}>
          <Board play={play} seated={seated} scene={scene} controls={sceneControls} />
        </WithAside>
      ) : (
        <Handover seated={seated} person={awaited} />
      )}
    </ScreenFrame>
  );
}

/** Keeps the keys that are pressed while the bots think, for the person's turn. */
function useTypeAhead({ table, hotSeat, undos }: PlayController): (key: Key) => void {
  const [keys] = useState<Key[]>([]);
  const replayKeys = useReplayKeys();
  // An undo drops them.
  useLayoutEffect(() => void keys.splice(0), [undos]);
  useLayoutEffect(() => {
    if (table.isBusy || keys.length === 0) return;
    const typed = keys.splice(0);
    if (!table.ending && hotSeat.awaited === undefined) replayKeys(typed);
  });
  return (key) => void (keys.length < MOST_TYPED_AHEAD && keys.push(key));
}

/** The keys that are the same in every game. They work while the bots think, too. */
function ownBindings(
  play: PlayController,
  menu: CommandMenu,
  gameBindsQ: boolean,
  { showHelp, quit }: Record<"showHelp" | "quit", () => void>,
): Binding[] {
  const { table, gameClock, controls } = play;
  const bindings: Binding[] = [];
  const bind = (key: Key, label: string | undefined, help: string, act: () => void): void => {
    bindings.push({ keys: [key], label, help, act });
  };
  const hasPeople = table.people.length > 0;
  if (gameClock && !table.ending) {
    const start = gameClock.clock.realTime ? "go on" : "autoplay";
    bind("p", gameClock.isRunning ? "pause" : start, "start or stop the clock", () => gameClock.toggle());
  }
  if (hasPeople) bind("u", "undo", "undo your last decision", () => play.undo());
  if (hasPeople && !table.ending)
    bind(":", controls ? "menu" : "filter", "pick or type any command", () => menu.open());
  bind("?", "help", "this help", showHelp);
  if (menu.hasForm) bind("escape", "back", "take back a choice", menu.back);
  else if (controls?.hasSelection) bind("escape", "back", "clear the selection", () => controls.clearSelection());
  else bind("escape", gameBindsQ ? "quit" : undefined, "quit; the record is kept", quit);
  if (!gameBindsQ) bind("q", "quit", "quit; the record is kept", quit);
  return bindings;
}
