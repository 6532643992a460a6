import { formatPath, isContainer, quote } from "@turnlog/base";
import { type BeforeAndAfter, type Field, StateOutline } from "@turnlog/presenter";
import { type ReactNode, useLayoutEffect, useReducer, useRef, useState } from "react";

const MOST_ROWS = 1000;
const VALUE_LENGTH = 120;

/** A state as a tree, with what changed as old → new. At first it shows only what has changed, if anything has. */
export function StateTree({ states }: { states: BeforeAndAfter }): ReactNode {
  const [outline] = useState(() => new StateOutline());
  const [, redraw] = useReducer((count) => count + 1, 0);
  const [most, setMost] = useState(MOST_ROWS);
  const [showsAll, setShowsAll] = useState(false);
  const { fields: all } = outline.rows(states);
  const changed = all.filter(({ isChanged }) => isChanged);
  const fields = showsAll || changed.length === 0 ? all : changed;
  const pane = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (states.after !== undefined)
      pane.current?.querySelector("div:has(ins, del)")?.scrollIntoView({ block: "nearest" });
  }, [states.after]);
  const toggle = (field: Field): void => {
    outline.fold(field);
    if (!field.isOpen) setShowsAll(true);
    redraw();
  };
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section ref={pane} className="state" aria-label="State" tabIndex={0}>
      {fields.slice(0, most).map((field) => (
        <div
          key={formatPath(field.path)}
          className={isContainer(field.after) && !field.isChanged ? "folded" : undefined}
          style={{ paddingLeft: `${field.path.length * 2}ch` }}
        >
          {isContainer(field.after) ? (
            <button type="button" aria-expanded={field.isOpen} onClick={() => toggle(field)}>
              {field.path.at(-1)}:
            </button>
          ) : (
            <span className="dim">{field.path.at(-1)}:</span>
          )}{" "}
          {!field.isOpen && <Value field={field} />}
        </div>
      ))}
      {changed.length > 0 && changed.length < all.length && (
        <button type="button" className="quiet" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? "Show only the changes" : "Show the unchanged fields too"}
        </button>
      )}
      {fields.length > most && (
        <button type="button" className="quiet" onClick={() => setMost(most + MOST_ROWS)}>
          Show more of the {fields.length} rows
        </button>
      )}
    </section>
  );
}

function Value({ field: { before, after, isChanged, summary, turnover } }: { field: Field }): ReactNode {
  if (summary) return <span className="dim">{summary}</span>;
  if (!isChanged) return quote(after, VALUE_LENGTH);
  if (turnover) {
    const { gone, come } = turnover;
    return (
      <>
        {gone.length > 0 && <del>−{quote(gone, VALUE_LENGTH)}</del>}{" "}
        {come.length > 0 && <ins>+{quote(come, VALUE_LENGTH)}</ins>}{" "}
        <span className="dim">now {quote(after, VALUE_LENGTH)}</span>
      </>
    );
  }
  return (
    <>
      <del>{quote(before, VALUE_LENGTH)}</del> → <ins>{quote(after, VALUE_LENGTH)}</ins>
    </>
  );
}
