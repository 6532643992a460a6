import { messageOf } from "@turnlog/base";
import { describeError } from "@turnlog/presenter";
import { type ReactNode, useState } from "react";
import type { Replay } from "../../page-data.ts";
import { HOME_LINK, matchLink, type ReplaySource } from "../links.ts";
import { call, server, useAdmission, useCall, useLoaded } from "../server.ts";
import { browserKey } from "../storage.ts";
import { Dialog } from "../widgets/dialog.tsx";
import { IconButton, IconLink } from "../widgets/icon-button.tsx";
import { Waiting } from "../widgets/waiting.tsx";
import { ReplayScreen } from "./replay-screen.tsx";

/** The replay of a finished match on this server, or of a record that the server was given. */
export function ServedReplay({ source }: { source: ReplaySource }): ReactNode {
  const subject = "record" in source ? source : { match: source.match, token: source.tokens[0] };
  const { result: replay, problem } = useLoaded(
    () => ("record" in subject ? call("recordReplay", subject) : call("replay", subject)),
    subject,
    "record" in subject ? messageOf : describeError,
  );
  if (!replay) return <Waiting problem={problem} />;
  const back =
    "record" in source ? (
      <IconLink icon="home" label="All games" href={HOME_LINK} />
    ) : (
      <IconLink icon="back" label="Back to the match" href={matchLink(source)} />
    );
  return (
    <ReplayScreen
      replay={replay}
      back={back}
      toolAt={(step) => <PlayFromHere replay={replay} subject={subject} step={step} />}
    />
  );
}

interface Props {
  readonly replay: Replay;
  readonly subject: { readonly record: string } | { readonly match: string; readonly token: string };
  readonly step: number;
}

/** Starts a private match against bots, from the step that was on show when the button was pressed. */
function PlayFromHere({ replay: { game, seats, tracks }, subject, step }: Props): ReactNode {
  const [at, setAt] = useState<number>();
  const [hasNewDice, setNewDice] = useState(false);
  const { bots = [] } = useCall("preview", { game: game.name }).result ?? {};
  const [bot = bots.at(0), setBot] = useState<string>();
  const { enter, isBusy, refusal } = useAdmission();
  const [{ frames, isUnfinished }] = tracks;
  const start = (seat: number, at: number): void => {
    const seed = hasNewDice ? String(Math.random()).slice(2) : undefined;
    enter(() => server().playFrom({ ...subject, at, seat, bot, seed, key: browserKey() }));
  };
  return (
    <>
      <IconButton
        icon="branch"
        label="Play from here"
        disabled={step === frames.length && !isUnfinished}
        onClick={() => setAt(step)}
      >
        <span className="wide">Play from here</span>
      </IconButton>
      {at !== undefined && (
        <Dialog title={at === 0 ? "Play from the start" : `Play from step ${at}`} onClose={() => setAt(undefined)}>
          <p>This starts a new match of your own, with bots in the other seats. The replay stays as it is.</p>
          {seats.length > 1 && (
            <label className="field">
              Bot
              <select value={bot} onChange={({ target }) => setBot(target.value)}>
                {bots.map((name) => (
                  <option key={name}>{name}</option>
                ))}
              </select>
            </label>
          )}
          <label className="tick">
            <input type="checkbox" checked={hasNewDice} onChange={({ target }) => setNewDice(target.checked)} />
            New dice and shuffles from here on
          </label>
          <div className="row">
            {seats.map(({ name }, seat) => (
              <button
                key={seat}
                type="button"
                className={seat === (frames[at]?.player ?? 0) ? "primary" : undefined}
                disabled={isBusy}
                onClick={() => start(seat, at)}
              >
                Play as {name}
              </button>
            ))}
          </div>
          <p className="problem" role="alert">
            {refusal}
          </p>
        </Dialog>
      )}
    </>
  );
}
