import { counted } from "@turnlog/base";
import { type ReactNode, useEffect, useState } from "react";
import type { GameListing, MatchSummary } from "../../protocol.ts";
import { titleOf } from "../../title.ts";
import { matchLink, newMatchLink } from "../links.ts";
import { useCall } from "../server.ts";
import { forget, myMatches } from "../storage.ts";
import { IconButton } from "../widgets/icon-button.tsx";
import { Waiting } from "../widgets/waiting.tsx";
import { Thumbnail } from "./thumbnail.tsx";

/** So many matches are listed until the rest are asked for. */
const FIRST_MATCHES = 5;

export function Home(): ReactNode {
  const { result, problem } = useCall("gallery", {});
  useEffect(() => {
    document.title = "turnlog";
  }, []);
  if (!result) return <Waiting problem={problem} />;
  return (
    <main className="lobby">
      <h1>turnlog</h1>
      <MyMatches />
      <h2>Pick a game</h2>
      <ul className="games">
        {result.games.map((game) => (
          <GameTile key={game.name} game={game} />
        ))}
      </ul>
    </main>
  );
}

function GameTile({ game: { name, summary } }: { game: GameListing }): ReactNode {
  const { result } = useCall("preview", { game: name });
  return (
    <li>
      <a href={newMatchLink(name)}>
        <Thumbnail name={name} preview={result} />
        <h3>{titleOf(name)}</h3>
        <p className="dim">{summary}</p>
      </a>
    </li>
  );
}

function MyMatches(): ReactNode {
  const [admissions, setAdmissions] = useState(myMatches);
  const [showsAll, setShowsAll] = useState(false);
  const { result } = useCall("summaries", { admissions });
  const matches = (result?.matches ?? []).toSorted(byUrgency);
  if (matches.length === 0) return null;
  return (
    <>
      <h2>My matches</h2>
      <ul className="matches">
        {matches
          .slice(0, showsAll ? undefined : FIRST_MATCHES)
          .map(({ admission, game, seats, step, isMyTurn, result }) => (
            <li key={admission.match}>
              <a href={matchLink(admission)}>
                <b>{titleOf(game)}</b>
                <span className="dim">{seats.map(({ label }) => label).join(" · ")}</span>
                <span className={isMyTurn ? "due" : "dim"}>
                  {result ?? (isMyTurn ? "Your turn" : counted(step, "step"))}
                </span>
              </a>
              {result !== undefined && (
                <IconButton
                  icon="close"
                  label="Take off this list"
                  onClick={() => {
                    forget(admission.match);
                    setAdmissions(myMatches());
                  }}
                />
              )}
            </li>
          ))}
      </ul>
      {!showsAll && matches.length > FIRST_MATCHES && (
        <button type="button" className="quiet" onClick={() => setShowsAll(true)}>
          Show all {matches.length}
        </button>
      )}
    </>
  );
}

function byUrgency(left: MatchSummary, right: MatchSummary): number {
  return Number(right.isMyTurn) - Number(left.isMyTurn) || right.changedAt - left.changedAt;
}
