import { nameAsHeading } from "@turnlog/base";
import { type ReactNode, useState } from "react";
import { IconButton } from "../widgets/icon-button.tsx";

interface Props {
  /** What the list is, with its description. */
  readonly title: ReactNode;
  readonly items: readonly unknown[];
  onChange(items: unknown[]): void;
}

/** A list that holds each of some options once at most. */
export function TickList({ title, items, options, onChange }: Props & { options: readonly unknown[] }): ReactNode {
  return (
    <fieldset className="list">
      <legend>{title}</legend>
      <div className="ticks">
        {options.map((option, index) => (
          <label key={index} className="tick">
            <input
              type="checkbox"
              checked={items.includes(option)}
              onChange={({ target }) =>
                onChange(options.filter((other) => (other === option ? target.checked : items.includes(other))))
              }
            />
            {nameAsHeading(String(option))}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

interface RowListProps extends Props {
  /** For the names of its buttons. */
  readonly label: string;
  readonly most: number | undefined;
  newItem(): unknown;
  fieldsOf(item: unknown, index: number, onChange: (item: unknown) => void): ReactNode;
}

/** Any other list: the fields of each item, and buttons that add and remove one. */
export function RowList({
  title,
  label,
  items,
  most = Infinity,
  newItem,
  fieldsOf,
  onChange,
}: RowListProps): ReactNode {
  // A field keeps what is typed in it, so the rows are drawn anew when one goes.
  const [removals, setRemovals] = useState(0);
  const remove = (index: number): void => {
    setRemovals(removals + 1);
    onChange(items.toSpliced(index, 1));
  };
  return (
    <fieldset className="list">
      <legend>{title}</legend>
      {items.map((item, index) => (
        <div key={`${removals}:${index}`} className="item">
          <div>{fieldsOf(item, index, (changed) => onChange(items.with(index, changed)))}</div>
          <IconButton icon="close" label={`Remove ${label} ${index + 1}`} onClick={() => remove(index)} />
        </div>
      ))}
      {items.length < most && (
        <button type="button" aria-label={`Add to ${label}`} onClick={() => onChange([...items, newItem()])}>
          Add
        </button>
      )}
    </fieldset>
  );
}
