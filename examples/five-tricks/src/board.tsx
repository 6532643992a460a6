import { type ReactNode, useState } from "react";
import type { LiveSnapshot } from "turnlog/react";
import type game from "../rules.ts";

type Props = LiveSnapshot<typeof game> & { children?: ReactNode };

/** It is the same for a match on the server and for one in the page. */
export function Board({ view, player, names, legal, sentences, result, connection, error, play, children }: Props) {
  const [notice, setNotice] = useState("");
  if (!view) return <p role="status">{error?.message ?? "Connecting…"}</p>;
  const seat = typeof player === "number" ? player : 0;
  const onTable = view.played.slice(view.played.length % 2 === 1 ? -1 : -2);
  const turn = result ?? (legal.length > 0 ? "Your turn." : "Waiting for the other seat…");

  async function playCard(card: string) {
    const reply = await play({ type: "play", card }).catch((failure) => setNotice(String(failure)));
    if (reply) setNotice(reply.ok ? "" : reply.refusal.message);
  }

  return (
    <>
      <Cards title={`${names[1 - seat]}: ${view.tricks[1 - seat]}`} id="theirs">
        {view.hands[1 - seat].map((card, place) => (
          <Card key={place} card={card} />
        ))}
      </Cards>
      <Cards title={view.played.length % 2 === 0 && onTable.length > 0 ? "Last trick" : "Table"} id="table">
        {onTable.map((card) => (
          <Card key={card} card={card} />
        ))}
      </Cards>
      <Cards title={`${names[seat]}: ${view.tricks[seat]}`} id="mine">
        {view.hands[seat].map((card, place) => (
          <button
            key={card ?? place}
            type="button"
            className={legal.some((command) => command.card === card) ? "legal" : undefined}
            onClick={() => card && playCard(card)}
          >
            <Card card={card} />
          </button>
        ))}
      </Cards>
      <p role="status">{error?.message ?? (connection === "open" ? turn : "Reconnecting…")}</p>
      <p role="alert">{notice}</p>
      {children}
      <ol reversed>
        {sentences.toReversed().map(({ step, events }) => (
          <li key={step}>{events.join(" ")}</li>
        ))}
      </ol>
    </>
  );
}

function Cards({ title, id, children }: { title: string; id: string; children: ReactNode }) {
  return (
    <section id={id}>
      <h2>{title}</h2>
      <div>{children}</div>
    </section>
  );
}

function Card({ card }: { card: string | null }) {
  if (!card) return <span className="card back" role="img" aria-label="A hidden card" />;
  return <span className={/[♥♦]/.test(card) ? "card red" : "card"}>{card}</span>;
}
