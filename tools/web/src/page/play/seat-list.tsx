import type { MatchInfo } from "@turnlog/client";
import { type ReactNode, useEffect, useReducer } from "react";
import type { ScreenUpdate } from "../../protocol.ts";

const TICK_MS = 250;
const HURRY_MS = 10_000;

/** Who plays, whose turn it is, who is away, and their clocks. */
export function SeatList({
  info,
  update,
  heardAt,
}: {
  info: MatchInfo;
  update: ScreenUpdate;
  heardAt: number;
}): ReactNode {
  const { active, connected, timeLeftMs, bots, emptySeats, screen } = update;
  return (
    <div id="seats">
      {info.seats.map(({ label, color }, seat) => {
        const left = timeLeftMs?.[seat];
        const absence = emptySeats?.includes(seat) ? "invited" : !bots?.[seat] && !connected.includes(seat) && "away";
        return (
          <span key={seat} className="seat" data-color={color} aria-current={active.includes(seat) || undefined}>
            <bdi>{label}</bdi>
            {seat === info.seat && <small>you</small>}
            {absence && !screen.result && <small>{absence}</small>}
            {typeof left === "number" && <Countdown until={heardAt + left} />}
          </span>
        );
      })}
    </div>
  );
}

function Countdown({ until }: { until: number }): ReactNode {
  const [, tick] = useReducer((ticks) => ticks + 1, 0);
  useEffect(() => {
    const timer = setInterval(tick, TICK_MS);
    return () => clearInterval(timer);
  }, []);
  const left = Math.max(0, until - performance.now());
  const seconds = Math.ceil(left / 1000);
  return (
    <span role="timer" className={left < HURRY_MS ? "clock hurry" : "clock"}>
      {Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, "0")}
    </span>
  );
}
