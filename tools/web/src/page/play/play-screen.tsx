import type { Admission } from "@turnlog/client";
import { type ReactNode, useEffect, useReducer, useState } from "react";
import { remember } from "../storage.ts";
import { Waiting } from "../widgets/waiting.tsx";
import { FollowedMatch } from "./live-match.ts";
import { SeatScreen } from "./seat-screen.tsx";

/** A match in play. A browser with several seats shows the one whose turn it is, and no secret until someone asks. */
export function PlayScreen({ admission }: { admission: Admission }): ReactNode {
  const { match, tokens } = admission;
  const [seats] = useState(() => tokens.map((token) => new FollowedMatch(match, token)));
  // Who is at a shared screen is not known at first, as after a reload or a rematch.
  const [chosen, setLive] = useState(seats.length === 1 ? seats[0] : undefined);
  const live = chosen ?? seats[0];
  const [, redraw] = useReducer((count) => count + 1, 0);
  useEffect(() => {
    const stops = seats.flatMap((seat) => [seat.subscribe(redraw), seat.follow()]);
    return () => {
      for (const stop of stops) stop();
    };
  }, [seats]);

  const { info, shown, problem } = live;
  useEffect(() => {
    if (info) remember({ match, tokens: seats.map(({ seated }) => seated.token) }, info.seat !== undefined);
  }, [info, match, seats]);

  if (!info || !shown || problem) return <Waiting problem={problem} />;
  if (!chosen && seats.some((seat) => !seat.info))
    return <Waiting problem={seats.find((seat) => seat.problem)?.problem} />;
  const isIdle = !chosen || (!live.isMyTurn && !live.isBehind);
  const due = isIdle ? seats.find((seat) => seat.isMyTurn) : undefined;
  const next = due ?? (chosen ? undefined : live);
  if (next && !info.hasSecrets) setLive(next);
  else if (next) {
    const { label } = info.seats[next.info?.seat ?? 0];
    return (
      <main className="waiting">
        <p>Pass the screen to {label}.</p>
        {/* biome-ignore lint/a11y/noAutofocus: it is the only thing on the page */}
        <button type="button" className="primary" autoFocus onClick={() => setLive(next)}>
          Show {label}'s view
        </button>
      </main>
    );
  }
  return (
    <SeatScreen key={live.seated.token + live.edition} live={live} info={info} shown={shown} admission={admission} />
  );
}
