import type { Admission, MatchInfo, ScreenSnapshot } from "@turnlog/client";
import type { Scene } from "@turnlog/engine";
import type { SeatController } from "@turnlog/presenter";
import type { ReactNode } from "react";
import type { Screen } from "../../protocol.ts";
import { matchLink, replayLink } from "../links.ts";
import { LineParts } from "../scene/line.tsx";
import { SceneGuard } from "../scene/scene-guard.tsx";
import { server } from "../server.ts";
import { IconButton } from "../widgets/icon-button.tsx";
import { questionOf } from "./answer-fields.tsx";
import { needsOnlyCards } from "./clicks.ts";
import { Moves } from "./moves.tsx";

interface Props {
  readonly seat: SeatController;
  readonly info: MatchInfo;
  readonly shown: ScreenSnapshot;
  readonly screen: Screen;
  readonly scene: Scene | undefined;
  readonly admission: Admission;
  onShowAll(): void;
}

/** What to do now, and the buttons that do it. */
export function ActionBar(props: Props): ReactNode {
  const { seat, info, shown, screen, scene, onShowAll } = props;
  const { controls, complaint } = seat;
  return (
    <footer className={shown.isMyTurn ? "action-bar due" : "action-bar"}>
      <p className="hint" role="status">
        {complaint ? (
          <span className="problem">{complaint}</span>
        ) : shown.isMyTurn ? (
          <Hint {...props} />
        ) : (
          newsOf(props)
        )}
      </p>
      <div className="choices">
        {shown.isMyTurn && <Moves scene={scene} seat={seat} onShowAll={onShowAll} />}
        {screen.result && <WaysOn {...props} />}
      </div>
      <div className="tools">
        {controls?.clock && !screen.result && (
          <IconButton
            icon={controls.clock.isRunning ? "pause" : "play"}
            label={`${controls.clock.isRunning ? "Stop" : "Start"} the game's clock (p)`}
            onClick={() => controls.toggleClock()}
          />
        )}
        {seat.mayUndo && <IconButton icon="undo" label="Undo (u)" onClick={() => seat.undo()} />}
        {info.seat !== undefined && <IconButton icon="list" label="All moves (:)" onClick={onShowAll} />}
      </div>
    </footer>
  );
}

function Hint({ seat, screen: { question }, scene }: Props): ReactNode {
  const { draft, controls } = seat;
  const text = controls?.prompt?.text;
  if (draft.form) return questionOf(draft.form);
  if (draft.shortlist) return "Which one?";
  if (needsOnlyCards(seat, scene)) return question ?? "Pick a card";
  if (controls?.clock?.clock.realTime) return controls.clock.isRunning ? "" : "Time stands still until you move.";
  return (
    <SceneGuard scene={text}>
      {text ? <LineParts line={text} /> : (question ?? "Your turn")}
      {controls?.previewed && <span className="again">Tap again to {controls.previewed.label}.</span>}
    </SceneGuard>
  );
}

/** What to tell someone whose turn it is not. */
function newsOf({ info: { seats, seat }, shown, screen: { result, departures }, admission }: Props): string {
  const { active, step, emptySeats = [] } = shown;
  const news = departures.filter((left) => left.player === seat || left.step === step).map(({ text }) => text);
  // At a shared screen, "you" could be anyone.
  const hasWon = admission.tokens.length === 1 && result?.winners.some((winner) => winner === seat);
  if (result) news.push(hasWon ? "You win!" : "The match is over.");
  else if (active.length > 0 && !active.some((other) => other === seat)) {
    const names = new Intl.ListFormat("en").format(active.map((other) => seats[other].label));
    news.push(`Waiting for ${names}${active.every((other) => emptySeats.includes(other)) ? " to join" : ""}…`);
  }
  return news.join(" ");
}

/** From a match that is over. */
function WaysOn({ seat, info, shown: { hasRematch }, admission }: Props): ReactNode {
  const isSeated = info.seat !== undefined;
  const rematch = async (): Promise<void> => {
    const { match, tokens } = admission;
    const askAll = () => Promise.all(tokens.map((token) => server().rematch({ match, token })));
    const seats = await seat.attempt(server().inputs.add(askAll));
    if (seats) location.hash = matchLink({ match: seats[0].match, tokens: seats.flatMap((each) => each.tokens) });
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
