import type { MatchInfo } from "@turnlog/client";
import { type ReactNode, useId, useRef, useState } from "react";
import type { Screen } from "../../protocol.ts";
import { invitationLink, matchLink, replayLink } from "../links.ts";
import { server } from "../server.ts";
import { Dialog } from "../widgets/dialog.tsx";
import type { FollowedMatch } from "./live-match.ts";

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

/** A match's links, its setup, and the ways out of it. */
export function MatchDialog({
  live,
  info,
  screen,
  onClose,
}: {
  live: FollowedMatch;
  info: MatchInfo;
  screen: Screen;
  onClose(): void;
}): ReactNode {
  const { match } = live.seated;
  const watching = info.spectatorToken && { match, tokens: [info.spectatorToken] };
  const invitations = info.invitations.filter(({ seat }) => live.latest?.emptySeats?.includes(seat));
  const [isResigning, setResigning] = useState(false);
  const download = async (format: "html" | "jsonl"): Promise<void> => {
    const reply = await live.attempt(server.call("download", { ...live.seated, format }));
    if (reply) save(`${info.game.name}-${match}.${format}`, reply.text);
    else onClose();
  };
  return (
    <Dialog title={invitations.length > 0 ? "Invite your friends" : "This match"} onClose={onClose}>
      {invitations.map(({ seat, code }) => (
        <LinkField key={seat} label={`Link for ${info.seats[seat].label}`} link={invitationLink(match, code)} />
      ))}
      {invitations.length > 0 && <p className="small dim">The first browser to open a link takes its seat.</p>}
      {watching && <LinkField label="Link for spectators" link={matchLink(watching)} />}
      {watching && screen.result && <LinkField label="Link to the replay" link={replayLink(watching)} />}
      {LOOPBACK.test(location.hostname) && (
        <p className="small dim">
          These links work on this machine only. For others, start turnlog web with --host, and open it by this
          machine's address.
        </p>
      )}
      {info.setup !== undefined && (
        <p>
          Setup: <code>{JSON.stringify(info.setup)}</code>
        </p>
      )}
      <div className="row">
        {screen.result && (
          <>
            <button type="button" onClick={() => download("html")}>
              Save the replay
            </button>
            <button type="button" onClick={() => download("jsonl")}>
              Save the record
            </button>
          </>
        )}
        {!screen.result && info.seat !== undefined && (
          <button
            type="button"
            className={isResigning ? "danger" : undefined}
            onClick={() => (isResigning ? live.resign().then(onClose) : setResigning(true))}
          >
            {isResigning ? "Yes, resign" : "Resign…"}
          </button>
        )}
      </div>
    </Dialog>
  );
}

function LinkField({ label, link }: { label: string; link: string }): ReactNode {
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
    </div>
  );
}

function save(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
