import type { MatchInfo, Snapshot } from "@turnlog/client";
import { type ReactNode, useEffect, useReducer } from "react";

const TICK_MS = 250;
const HURRY_MS = 10_000;
const CAUSES = { resigned: "resigned", timeout: "out of time", fault: "failed" };

/** Who plays, whose turn it is, who is away or has left, and their clocks. */
export function SeatList({ info, snapshot }: { info: MatchInfo; snapshot: Snapshot }): ReactNode {
  const { active, timeLeftMs, receivedAt = 0 } = snapshot;
  return (
    <div id="seats">
      {info.seats.map(({ label, color }, seat) => {
        const timeLeft = timeLeftMs?.[seat];
        const remark = remarkOn(seat, info, snapshot);
        return (
          <span key={seat} className="seat" data-color={color} aria-current={active.includes(seat) || undefined}>
            <bdi>{label}</bdi>
            {remark && <small>{remark}</small>}
            {typeof timeLeft === "number" && <Countdown until={receivedAt + timeLeft} />}
          </span>
        );
      })}
    </div>
  );
}

function remarkOn(seat: number, info: MatchInfo, { left, outcome, emptySeats, bots, connected }: Snapshot): string {
  const departure = left?.find(({ player }) => player === seat);
  if (departure) return CAUSES[departure.cause] + (departure.standIn && !outcome ? ", bot plays" : "");
  if (seat === info.seat) return "you";
  if (outcome || bots?.[seat]) return "";
  return emptySeats?.includes(seat) ? "invited" : connected.includes(seat) ? "" : "away";
}

function Countdown({ until }: { until: number }): ReactNode {
  const [, tick] = useReducer((ticks) => ticks + 1, 0);
  useEffect(() => {
    const timer = setInterval(tick, TICK_MS);
    return () => clearInterval(timer);
  }, []);
  const left = Math.max(0, until - performance.now());
  return (
    <span role="timer" className={left < HURRY_MS ? "clock hurry" : "clock"}>
      {clockText(Math.ceil(left / 1000))}
    </span>
  );
}

/** "4:05", "2 h 30 min" or "6 d 23 h". */
function clockText(seconds: number): string {
  const [minutes, hours, days] = [60, 3600, 86_400].map((unit) => Math.floor(seconds / unit));
  if (days > 0) return `${days} d ${hours % 24} h`;
  return hours > 0 ? `${hours} h ${minutes % 60} min` : `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}
