import { memo, type ReactNode, useEffect, useRef } from "react";
import type { LogEntry, SeatLabel } from "../../page-data.ts";
import { headingOf } from "./log-lines.ts";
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
  /** Makes the entries links, which `onPick` follows. */
  linkTo?(step: number): string;
  onPick?(step: number): void;
  /** Told of the first step that is drawn. */
  onReach?(step: number): void;
}

export function Log(props: Props): ReactNode {
  const { seats, step, event, limit, ending, isTerse, query, entryAt, linkTo, onPick, onReach } = props;
  const { scroller, first, last, isFollowing, follow, hold, extend, onScroll } = useLogWindow(step, limit);
  useEffect(() => void onReach?.(first), [onReach, first]);
  // The list stands still between a press and its release, so that a click during play lands where it was aimed.
  // A press that turns into a swipe or a drag is never released, but the pointer does then leave the list.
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
          onPointerLeave={release}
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
                link={linkTo?.(at)}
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
  readonly link: string | undefined;
}

const Entry = memo(function Entry({ step, entry, seats, isCurrent, event, query, link }: EntryProps): ReactNode {
  const seat = entry && seats[entry.player];
  const heading = entry ? headingOf(entry) : step === 0 ? "The start" : "…";
  const content = (
    <>
      <span className="number" data-color={seat?.color}>
        {step}
      </span>
      {heading !== undefined && (
        <div className="command">
          {seat && <bdi data-color={seat.color}>{`${seat.name}: `}</bdi>}
          <Found text={heading} query={query} />
        </div>
      )}
      {entry?.events.map((text, index) => (
        <p key={index} aria-current={index === event || undefined}>
          <Found text={text} query={query} />
        </p>
      ))}
    </>
  );
  return (
    <li aria-current={isCurrent ? "step" : undefined}>
      {link ? (
        <a href={link} data-step={step} tabIndex={-1}>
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
