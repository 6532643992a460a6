import type { Occupant } from "@turnlog/client";
import { MAX_NAME_LENGTH } from "@turnlog/client/internal";
import type { SeatStyle } from "@turnlog/engine";
import type { ReactNode } from "react";

const BOT = "bot:";

interface Props {
  readonly style: Required<SeatStyle>;
  readonly bots: readonly string[];
  readonly occupant: Occupant;
  onChange(occupant: Occupant): void;
}

/** Who sits in one seat, and under what name. */
export function SeatRow({ style: { name, color }, bots, occupant, onChange }: Props): ReactNode {
  const choose = (value: string): void =>
    onChange(value === "me" || value === "friend" ? { kind: value } : { kind: "bot", name: value.slice(BOT.length) });
  return (
    <div className="seat-row">
      <b data-color={color}>{name}</b>
      <select
        aria-label={`Who plays ${name}`}
        value={occupant.kind === "bot" ? BOT + occupant.name : occupant.kind}
        onChange={({ target }) => choose(target.value)}
      >
        <option value="me">Me</option>
        <option value="friend">A friend</option>
        {bots.map((bot) => (
          <option key={bot} value={BOT + bot}>
            Bot: {bot}
          </option>
        ))}
      </select>
      {occupant.kind !== "bot" && (
        <input
          aria-label={`The name of ${name}'s player`}
          placeholder="Name"
          maxLength={MAX_NAME_LENGTH}
          value={occupant.name ?? ""}
          onChange={({ target }) => onChange({ ...occupant, name: target.value })}
        />
      )}
    </div>
  );
}
