import type { Occupant } from "@turnlog/client";
import type { ReactNode, SubmitEvent } from "react";
import type { GameListing } from "../../protocol.ts";
import { titleOf } from "../../title.ts";
import { HOME_LINK } from "../links.ts";
import { server, useAdmission, useCall } from "../server.ts";
import { browserKey, useDraft } from "../storage.ts";
import { HowToPlay } from "../widgets/help.tsx";
import { IconLink } from "../widgets/icon-button.tsx";
import { Waiting } from "../widgets/waiting.tsx";
import { SeatRow } from "./seat-row.tsx";
import { SetupFields } from "./setup-fields.tsx";
import { Thumbnail } from "./thumbnail.tsx";

const TIME_LIMITS = {
  None: 0,
  "10 seconds": 10_000,
  "30 seconds": 30_000,
  "2 minutes": 120_000,
  "10 minutes": 600_000,
};

export function NewMatch({ name }: { name: string }): ReactNode {
  const { result, problem } = useCall("gallery", {});
  const game = result?.games.find((listed) => listed.name === name);
  if (game) return <MatchForm game={game} />;
  return <Waiting problem={result ? `This server has no game "${name}".` : problem} />;
}

/** What has been filled in. */
interface Plan {
  readonly setup?: unknown;
  readonly chosen: Readonly<Record<number, Occupant>>;
  readonly turnMs: number;
  readonly seed: string;
}

function MatchForm({ game }: { game: GameListing }): ReactNode {
  // A setup for an earlier schema might have a field that the form no longer shows, and so cannot mend.
  const name = `plan.${game.name}.${JSON.stringify(game.setupSchema)}`;
  const [{ setup, chosen, turnMs, seed }, change] = useDraft<Plan>(name, { chosen: {}, turnMs: 0, seed: "" });
  const { enter, isBusy, refusal } = useAdmission();
  const { result: preview, problem } = useCall("preview", { game: game.name, setup });
  const { seats: styles = [], bots = [] } = preview ?? {};
  const seats = styles.map(
    (_, seat): Occupant => chosen[seat] ?? (seat === 0 ? { kind: "me" } : { kind: "bot", name: bots[0] }),
  );
  const isShared = seats.some(({ kind }) => kind === "friend");

  function start(event: SubmitEvent): void {
    event.preventDefault();
    const plan = { game: game.name, setup, seats, turnMs: turnMs || undefined, seed: (!isShared && seed) || undefined };
    enter(() => server().start({ ...plan, key: browserKey() }));
  }

  return (
    <main className="lobby new-match">
      <div className="title">
        <IconLink icon="back" label="All games" href={HOME_LINK} />
        <h1>{titleOf(game.name)}</h1>
      </div>
      <form onSubmit={start}>
        <fieldset>
          <legend>Players</legend>
          {styles.map((style, seat) => (
            <SeatRow
              key={seat}
              style={style}
              bots={bots}
              occupant={seats[seat]}
              onChange={(occupant) => change({ chosen: { ...chosen, [seat]: occupant } })}
            />
          ))}
        </fieldset>
        <fieldset>
          <legend>Setup</legend>
          <SetupFields root={game.setupSchema} value={setup} onChange={(setup) => change({ setup })} />
          <label className="field">
            <span>Time for a move</span>
            <select value={turnMs} onChange={({ target }) => change({ turnMs: Number(target.value) })}>
              {Object.entries(TIME_LIMITS).map(([label, ms]) => (
                <option key={ms} value={ms}>
                  {label}
                </option>
              ))}
            </select>
          </label>
          {!isShared && (
            <label className="field">
              <span>
                Seed <small>The same seed gives the same dice</small>
              </span>
              <input value={seed} placeholder="A new one" onChange={({ target }) => change({ seed: target.value })} />
            </label>
          )}
        </fieldset>
        <div className="submit">
          <p className="problem" role="alert">
            {problem ?? refusal}
          </p>
          <button type="submit" className="primary" disabled={!preview || problem !== undefined || isBusy}>
            Start the match
          </button>
        </div>
      </form>
      <section className="about">
        <Thumbnail name={game.name} preview={preview} />
        <h2>How to play</h2>
        <HowToPlay game={game} />
      </section>
    </main>
  );
}
