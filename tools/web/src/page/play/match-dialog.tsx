import { nameAsHeading, valueInWords } from "@turnlog/base";
import type { Admission, MatchInfo, Snapshot } from "@turnlog/client";
import type { SeatController } from "@turnlog/presenter";
import { type ReactNode, useId, useRef, useState } from "react";
import { screenIn } from "../../protocol.ts";
import { invitationLink, matchLink, replayLink } from "../links.ts";
import { call, server } from "../server.ts";
import { browserKey } from "../storage.ts";
import { Dialog } from "../widgets/dialog.tsx";

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

interface Props {
  readonly seat: SeatController;
  readonly info: MatchInfo;
  readonly latest: Snapshot;
  /** Those that are still to be taken. */
  readonly invitations: MatchInfo["invitations"];
  readonly admission: Admission;
  readonly token: string;
  /** Has `info` fetched again. */
  reload(): void;
  onClose(): void;
}

/** A match's links, its setup, and the ways out of it. */
export function MatchDialog({ seat, info, latest, invitations, admission, token, reload, onClose }: Props): ReactNode {
  const { match } = admission;
  const { sentences, left = [], emptySeats = [] } = latest;
  const isOver = screenIn(latest)?.result !== undefined;
  const watching = info.spectatorToken && { match, tokens: [info.spectatorToken] };
  const hasLeft = (seat: number | undefined): boolean => left.some(({ player }) => player === seat);
  const isEmpty = (seat: number): boolean => emptySeats.includes(seat);
  const unplayed = info.friendSeats.filter(
    (friend) => !isOver && !hasLeft(friend) && !sentences.some(({ player }) => player === friend),
  );
  const download = async (format: "html" | "jsonl"): Promise<void> => {
    const reply = await seat.attempt(call("download", { match, token, format }));
    if (reply) save(`${info.game.name}-${match}.${format}`, reply.text);
    else onClose();
  };
  const reinvite = async (friend: number): Promise<void> => {
    if (await seat.attempt(server().reinvite({ match, token, key: browserKey(), seat: friend }))) reload();
    else onClose();
  };
  return (
    <Dialog title={invitations.length > 0 ? "Invite your friends" : "This match"} onClose={onClose}>
      {invitations.map(({ seat, code }) => (
        <LinkField key={code} label={`Link for ${info.seats[seat].label}`} link={invitationLink(match, code)}>
          The first browser to open it takes the seat.
        </LinkField>
      ))}
      {watching && <LinkField label="Link for spectators" link={matchLink(watching)} />}
      {watching && isOver && <LinkField label="Link to the replay" link={replayLink(watching)} />}
      {info.seat !== undefined && (
        <p>
          This page's own address is your seat. Open it to go on in another browser, and keep it private: whoever has it
          can play as you.
        </p>
      )}
      {LOOPBACK.test(location.hostname) && (
        <p className="small dim">
          These links work on this machine only. For others, start turnlog web with --host, and open it by this
          machine's address.
        </p>
      )}
      {Object.entries(info.setup ?? {}).map(([name, value]) => (
        <p key={name}>
          {nameAsHeading(name)}: {value === null ? "none" : valueInWords(value)}
        </p>
      ))}
      <div className="row">
        {isOver && (
          <>
            <button type="button" onClick={() => download("html")}>
              Save the replay
            </button>
            <button type="button" onClick={() => download("jsonl")}>
              Save the record
            </button>
          </>
        )}
        {unplayed.map((friend) => (
          <GuardedButton
            key={friend}
            label={`${isEmpty(friend) ? "New link for" : "Invite someone else as"} ${info.seats[friend].name}…`}
            confirmation={isEmpty(friend) ? "Yes, replace the link" : "Yes, take back the seat"}
            onConfirm={() => reinvite(friend)}
          />
        ))}
        {!isOver && info.seat !== undefined && !hasLeft(info.seat) && (
          <GuardedButton label="Resign…" confirmation="Yes, resign" onConfirm={() => seat.resign().then(onClose)} />
        )}
      </div>
    </Dialog>
  );
}

/** A button for what cannot be taken back, which must be pressed twice. */
function GuardedButton(props: { label: string; confirmation: string; onConfirm(): void }): ReactNode {
  const [isArmed, setArmed] = useState(false);
  const press = (): void => {
    if (isArmed) props.onConfirm();
    setArmed(!isArmed);
  };
  return (
    <button type="button" className={isArmed ? "danger" : undefined} onClick={press}>
      {isArmed ? props.confirmation : props.label}
    </button>
  );
}

function LinkField({ label, link, children }: { label: string; link: string; children?: ReactNode }): ReactNode {
  const id = useId();
  const field = useRef<HTMLInputElement>(null);
  const [isCopied, setCopied] = useState(false);
  const copy = (): void => {
    field.current?.select();
    // The newer clipboard is missing from a page served over plain HTTP.
    setCopied(document.execCommand("copy"));
  };
  return (
    <div className="link-field">
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        ref={field}
        readOnly
        value={new URL(link, location.href).href}
        onFocus={({ target }) => target.select()}
      />
      <button type="button" onClick={copy}>
        {isCopied ? "Copied" : "Copy"}
      </button>
      {children && <p className="small dim">{children}</p>}
    </div>
  );
}

function save(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
