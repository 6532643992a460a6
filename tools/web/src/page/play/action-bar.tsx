import type { Admission, MatchInfo } from "@turnlog/client";
import type { Scene } from "@turnlog/engine";
import type { ReactNode } from "react";
import type { ScreenUpdate } from "../../protocol.ts";
import { matchLink, replayLink } from "../links.ts";
import { LineParts } from "../scene/line.tsx";
import { SceneGuard } from "../scene/scene-guard.tsx";
import { server } from "../server.ts";
import { IconButton } from "../widgets/icon-button.tsx";
import { questionOf } from "./answer-fields.tsx";
import { Moves } from "./moves.tsx";
import type { Player } from "./player.ts";

interface Props {
  readonly player: Player;
  readonly info: MatchInfo;
  readonly shown: ScreenUpdate;
  readonly scene: Scene | undefined;
  readonly admission: Admission;
  onShowAll(): void;
}

/** What to do now, and the buttons that do it. */
export function ActionBar({ player, info, shown, scene, admission, onShowAll }: Props): ReactNode {
  const { live, controls } = player;
  const { result } = shown.screen;
  return (
    <footer className={live.isMyTurn ? "action-bar due" : "action-bar"}>
      <p className="hint" role="status">
        {live.complaint ? (
          <span className="problem">{live.complaint}</span>
        ) : live.isMyTurn ? (
          <Hint player={player} scene={scene} />
        ) : (
          newsOf(info, shown)
        )}
      </p>
      <div className="choices">
        {live.isMyTurn && <Moves scene={scene} player={player} onShowAll={onShowAll} />}
        {result && <WaysOn player={player} info={info} shown={shown} admission={admission} />}
      </div>
      <div className="tools">
        {controls?.clock && !result && (
          <IconButton
            icon={controls.clock.isRunning ? "pause" : "play"}
            label={`${controls.clock.isRunning ? "Stop" : "Start"} the game's clock (p)`}
            onClick={() => controls.toggleClock()}
          />
        )}
        {player.mayUndo && <IconButton icon="undo" label="Undo (u)" onClick={() => player.undo()} />}
        {info.seat !== undefined && <IconButton icon="list" label="All moves (:)" onClick={onShowAll} />}
      </div>
    </footer>
  );
}

function Hint({ player, scene }: Pick<Props, "player" | "scene">): ReactNode {
  const { live, decision, controls } = player;
  const text = controls?.prompt?.text;
  if (decision.form) return questionOf(decision.form);
  if (decision.shortlist) return "Which one?";
  if (player.needsOnlyCards(scene)) return live.latest?.screen.question ?? "Pick a card";
  if (controls?.clock?.clock.realTime) return controls.clock.isRunning ? "" : "Time stands still until you move.";
  return (
    <SceneGuard scene={text}>
      {text ? <LineParts line={text} /> : (live.latest?.screen.question ?? "Your turn")}
      {controls?.previewed && <span className="again">Tap again to {controls.previewed.label}.</span>}
    </SceneGuard>
  );
}

/** What to tell someone whose turn it is not. */
function newsOf({ seats, seat }: MatchInfo, { active, emptySeats = [], screen: { result } }: ScreenUpdate): string {
  if (result) return seat !== undefined && result.winners.includes(seat) ? "You win!" : "The match is over.";
  if (active.length === 0 || (seat !== undefined && active.includes(seat))) return "";
  const names = new Intl.ListFormat("en").format(active.map((other) => seats[other].label));
  return `Waiting for ${names}${active.every((other) => emptySeats.includes(other)) ? " to join" : ""}…`;
}

/** From a match that is over. */
function WaysOn({ player: { live }, info, shown, admission }: Omit<Props, "scene" | "onShowAll">): ReactNode {
  const isSeated = info.seat !== undefined;
  const { hasRematch } = shown;
  const rematch = async (): Promise<void> => {
    const { match, tokens } = admission;
    const seats = await live.attempt(Promise.all(tokens.map((token) => server.connection.rematch({ match, token }))));
    if (seats) location.hash = matchLink({ match: seats[0].match, tokens: seats.flatMap((seat) => seat.tokens) });
  };
  return (
    <>
      {(isSeated || hasRematch) && (
        <button type="button" className="primary" onClick={rematch}>
          {hasRematch ? `${isSeated ? "Join" : "Watch"} the rematch` : "Rematch"}
        </button>
      )}
      <a className="button" href={replayLink(admission)}>
        Watch the replay
      </a>
    </>
  );
}
