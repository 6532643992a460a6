import { memo, type ReactNode, useEffect, useRef } from "react";
import type { LogEntry, SeatLabel } from "../../page-data.ts";
import { linkWith } from "../address.ts";
import { useLogWindow } from "./log-window.ts";

interface Props {
  readonly seats: readonly SeatLabel[];
  readonly step: number;
  /** The index of the sentence in hand, while a step is being taken apart. */
  readonly event?: number;
  /** The last step that may be shown. */
  readonly limit: number;
  /** What follows step `limit`, if the match ends there. */
  readonly ending?: string;
  /** Leaves out earlier steps in which nothing was worth a sentence, such as most ticks of a real-time game. */
  readonly isTerse?: boolean;
  /** Text to pick out, in lower case. */
  readonly query?: string;
  /** `undefined` while the entry is on its way. */
  entryAt(step: number): LogEntry | undefined;
  /** Makes the entries links. */
  onPick?(step: number): void;
  /** Told of the first step that is drawn. */
  onReach?(step: number): void;
}

export function Log({ seats, step, event, limit, ending, isTerse, query, entryAt, onPick, onReach }: Props): ReactNode {
  const { scroller, first, last, isFollowing, follow, hold, extend, onScroll } = useLogWindow(step, limit);
  useEffect(() => void onReach?.(first), [onReach, first]);
  // The list stands still between a press and its release, so that a click during play lands where it was aimed.
  const isPressed = useRef(false);
  const press = (): void => {
    isPressed.current = isFollowing;
    hold();
  };
  const release = (): void => {
    if (isPressed.current) setTimeout(follow);
    isPressed.current = false;
  };
  const steps = Array.from({ length: last - first + 1 }, (_, index) => first + index);
  return (
    <div className="log">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div ref={scroller} className="log-scroller" tabIndex={0} onScroll={onScroll}>
        {first > 0 && (
          <button type="button" className="quiet" onClick={() => extend(-1)}>
            Earlier steps
          </button>
        )}
        {/* biome-ignore lint/a11y/useKeyWithClickEvents: the arrow keys go through the steps */}
        <ol
          id="log"
          onPointerDown={onPick && press}
          onPointerUp={release}
          onClick={(click) => {
            const link = click.target instanceof Element && click.target.closest("a");
            if (!link || click.ctrlKey || click.metaKey) return;
            click.preventDefault();
            onPick?.(Number(link.dataset.step));
            follow();
          }}
        >
          {steps
            .filter((at) => !isTerse || at === step || entryAt(at)?.events.length !== 0)
            .map((at) => (
              <Entry
                key={at}
                step={at}
                entry={at === 0 ? undefined : entryAt(at)}
                seats={seats}
                isCurrent={at === step}
                event={at === step ? event : undefined}
                query={query}
                isLink={onPick !== undefined}
              />
            ))}
          {ending && last === limit && <li className="ending">{ending}</li>}
        </ol>
        {last < limit && (
          <button type="button" className="quiet" onClick={() => extend(1)}>
            Later steps
          </button>
        )}
      </div>
      {!isFollowing && !isPressed.current && (
        <button type="button" className="follow" onClick={follow}>
          Back to step {step}
        </button>
      )}
    </div>
  );
}

interface EntryProps extends Pick<Props, "seats" | "step" | "event" | "query"> {
  readonly entry: LogEntry | undefined;
  readonly isCurrent: boolean;
  readonly isLink: boolean;
}

const Entry = memo(function Entry({ step, entry, seats, isCurrent, event, query, isLink }: EntryProps): ReactNode {
  const seat = entry && seats[entry.player];
  // Where the events tell what a seat did, that its command is hidden is no news.
  const command = entry
    ? (entry.command ?? (entry.events.length > 0 ? "" : "makes a hidden move"))
    : step === 0
      ? "The start"
      : "…";
  const content = (
    <>
      <div className="command">
        <span className="number">{step}</span>
        <span>
          {seat && <bdi data-color={seat.color}>{seat.name}</bdi>} <Found text={command} query={query} />
        </span>
      </div>
      {entry?.events.map((text, index) => (
        <p key={index} aria-current={index === event || undefined}>
          <Found text={text} query={query} />
        </p>
      ))}
    </>
  );
  return (
    <li aria-current={isCurrent ? "step" : undefined}>
      {isLink ? (
        <a href={linkWith({ step })} data-step={step} tabIndex={-1}>
          {content}
        </a>
      ) : (
        <div>{content}</div>
      )}
    </li>
  );
});

function Found({ text, query }: { text: string; query: string | undefined }): ReactNode {
  const start = query ? text.toLowerCase().indexOf(query) : -1;
  if (!query || start < 0) return text;
  const end = start + query.length;
  return (
    <>
      {text.slice(0, start)}
      <mark>{text.slice(start, end)}</mark>
      {text.slice(end)}
    </>
  );
}
