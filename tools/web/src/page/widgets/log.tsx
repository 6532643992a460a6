import { memo, type ReactNode, useRef } from "react";
import type { LogEntry, SeatLabel } from "../../page-data.ts";
import { headingOf } from "./log-lines.ts";
import { useLogWindow } from "./log-window.ts";

/** A line that stands after a step and is no part of it, as that a seat has left. */
export interface Notice {
  readonly step: number;
  readonly text: string;
}

interface Props {
  readonly seats: readonly SeatLabel[];
  readonly step: number;
  /** The index of the sentence in hand, while a step is being taken apart. */
  readonly event?: number;
  /** The last step that may be shown. */
  readonly limit: number;
  readonly notices: readonly Notice[];
  /** What follows step `limit`, if the match ends there. */
  readonly ending?: string;
  /** Leaves out earlier steps in which nothing was worth a sentence, such as most ticks of a real-time game. */
  readonly isTerse?: boolean;
  /** Text to pick out, in lower case. */
  readonly query?: string;
  entryAt(step: number): LogEntry;
  /** Makes the entries links, which `onPick` follows. */
  linkTo?(step: number): string;
  onPick?(step: number): void;
}

export function Log(props: Props): ReactNode {
  const { seats, step, event, limit, notices, ending, isTerse, query, entryAt, linkTo, onPick } = props;
  const { scroller, first, last, isFollowing, follow, hold, extend, onScroll } = useLogWindow(step, limit);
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
  const noticeAt = (at: number): string => notices.flatMap(({ step, text }) => (step === at ? text : [])).join(" ");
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
            .filter((at) => !isTerse || at === step || at === 0 || entryAt(at).events.length > 0 || noticeAt(at))
            .map((at) => (
              <Entry
                key={at}
                step={at}
                entry={at === 0 ? undefined : entryAt(at)}
                notice={noticeAt(at)}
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
  readonly notice: string;
  readonly isCurrent: boolean;
  readonly link: string | undefined;
}

const Entry = memo(function Entry({
  step,
  entry,
  notice,
  seats,
  isCurrent,
  event,
  query,
  link,
}: EntryProps): ReactNode {
  const seat = entry && seats[entry.player];
  const heading = entry ? headingOf(entry) : "The start";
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
      {notice && <p className="notice">{notice}</p>}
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
