import type { Occupant } from "@turnlog/client";
import { MAX_NAME_LENGTH } from "@turnlog/client/internal";
import type { SeatStyle } from "@turnlog/engine";
import type { ReactNode } from "react";

const BOT = "bot:";

interface Props {
  readonly style: Required<SeatStyle>;
  readonly bots: readonly string[];
  readonly sitter: Occupant;
  onChange(sitter: Occupant): void;
}

/** Who sits in one seat, and under what name. */
export function SeatRow({ style: { name, color }, bots, sitter, onChange }: Props): ReactNode {
  const choose = (value: string): void =>
    onChange(value === "me" || value === "friend" ? { kind: value } : { kind: "bot", name: value.slice(BOT.length) });
  return (
    <div className="seat-row">
      <b data-color={color}>{name}</b>
      <select
        aria-label={`Who plays ${name}`}
        value={sitter.kind === "bot" ? BOT + sitter.name : sitter.kind}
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
      {sitter.kind !== "bot" && (
        <input
          aria-label={`The name of ${name}'s player`}
          placeholder="Name"
          maxLength={MAX_NAME_LENGTH}
          value={sitter.name ?? ""}
          onChange={({ target }) => onChange({ ...sitter, name: target.value })}
        />
      )}
    </div>
  );
}
