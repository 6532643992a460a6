import { type MenuEntry, matchingEntries, parseTyped } from "@turnlog/presenter";
import { type ReactNode, useState } from "react";
import { Dialog } from "../widgets/dialog.tsx";

const MOST_LISTED = 100;

interface Props {
  readonly entries: readonly MenuEntry[];
  onChoose(entry: MenuEntry): void;
  onClose(): void;
}

/** Every command that the seat may send, to filter by typing. JSON is the way to one that the game does not list. */
export function MovesDialog({ entries, onChoose, onClose }: Props): ReactNode {
  const [typed, setTyped] = useState("");
  const picked = typed.trimStart().startsWith("{") ? parseTyped(typed, 0) : undefined;
  const written = picked && "command" in picked ? [{ label: "Send this command", command: picked.command }] : [];
  const matching = picked ? written : matchingEntries(entries, typed);
  const choose = (entry: MenuEntry | undefined): void => {
    if (!entry) return;
    onClose();
    onChoose(entry);
  };
  return (
    <Dialog title="All moves" onClose={onClose}>
      <form
        className="moves"
        onSubmit={(event) => {
          event.preventDefault();
          choose(matching[0]);
        }}
      >
        <input
          aria-label="Filter the moves, or write a command as JSON"
          placeholder="Filter, or write a command as JSON"
          autoCapitalize="off"
          spellCheck={false}
          data-autofocus
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        {picked && "problem" in picked && <p className="problem">{picked.problem}</p>}
        {!picked && matching.length === 0 && (
          <p className="dim">{entries.length > 0 ? "No move matches." : "You have no move now."}</p>
        )}
        {matching.slice(0, MOST_LISTED).map((entry, index) => (
          <button key={index} type="button" title={JSON.stringify(entry.command)} onClick={() => choose(entry)}>
            {entry.label}
          </button>
        ))}
        {matching.length > MOST_LISTED && (
          <p className="dim">Type to find the other {matching.length - MOST_LISTED}.</p>
        )}
      </form>
    </Dialog>
  );
}
