import { counted } from "@turnlog/base";
import { type ReactNode, useEffect, useState } from "react";
import type { GameListing, MatchSummary } from "../../protocol.ts";
import { titleOf } from "../../title.ts";
import { matchLink, newMatchLink } from "../links.ts";
import { useCall } from "../server.ts";
import { forget, myMatches, remember } from "../storage.ts";
import { IconButton } from "../widgets/icon-button.tsx";
import { Waiting } from "../widgets/waiting.tsx";
import { Thumbnail } from "./thumbnail.tsx";

/** So many matches are listed until the rest are asked for. */
const FIRST_MATCHES = 5;
const DATES = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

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
  const [admissions] = useState(() => myMatches().map(({ match, tokens }) => ({ match, tokens })));
  const [showsAll, setShowsAll] = useState(false);
  const { result } = useCall("summaries", { admissions });
  const matches = (result?.matches ?? []).toSorted(byUrgency);
  if (matches.length === 0) return null;
  return (
    <>
      <h2>My matches</h2>
      <ul className="matches">
        {matches.slice(0, showsAll ? undefined : FIRST_MATCHES).map((summary) => (
          <MatchRow key={matchLink(summary.admission)} summary={summary} />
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

/** The list may hold the only link to a seat, so a match that is taken off it can be put back. */
function MatchRow({ summary }: { summary: MatchSummary }): ReactNode {
  const { admission, game, seats, step, changedAt, isMyTurn, result } = summary;
  const [isListed, setListed] = useState(true);
  const toggle = (): void => {
    if (isListed) forget(admission);
    else remember(admission);
    setListed(!isListed);
  };
  return (
    <li>
      {isListed ? (
        <a href={matchLink(admission)}>
          <b>{titleOf(game)}</b>
          <span className="dim">{seats.map(({ label }) => label).join(" · ")}</span>
          <span className={isMyTurn ? "due" : undefined}>{result ?? (isMyTurn ? "Your turn" : "Waiting")}</span>
          <span className="small dim">
            {counted(step, "step")} · {DATES.format(changedAt)}
          </span>
        </a>
      ) : (
        <p className="dim">{titleOf(game)} is off this list.</p>
      )}
      <IconButton
        icon={isListed ? "close" : "undo"}
        label={isListed ? "Take off this list" : "Put back"}
        onClick={toggle}
      />
    </li>
  );
}

function byUrgency(left: MatchSummary, right: MatchSummary): number {
  return Number(right.isMyTurn) - Number(left.isMyTurn) || right.changedAt - left.changedAt;
}
