import {
  formsOf,
  isContainer,
  type JsonSchema,
  listedValues,
  nameAsHeading,
  type Subschema,
  sameJson,
} from "@turnlog/base";
import { clamp, describeField } from "@turnlog/presenter";
import { type ReactNode, useState } from "react";
import { RowList, TickList } from "./setup-lists.tsx";

/** An object within so many others is typed as JSON, which also ends a schema that refers to itself. */
const DEEPEST_GROUP = 3;

interface Props {
  readonly root: JsonSchema;
  /** By default the root. */
  readonly schema?: Subschema;
  readonly path?: readonly PropertyKey[];
  /** How many objects it is within, since the last list. */
  readonly depth?: number;
  /** `undefined` leaves it to the schema's default. */
  readonly value: unknown;
  onChange(value: unknown): void;
}

/** The fields of a form for a schema. Only the server can say whether what they give is a setup. */
export function SetupFields({ root, schema = root, path = [], depth = 0, value, onChange }: Props): ReactNode {
  const all = formsOf(root, schema);
  const forms = all.filter(({ type }) => type !== "null");
  const form: JsonSchema = forms.length === 1 ? forms[0] : {};
  const outer: JsonSchema = typeof schema === "object" ? schema : {};
  const { description = form.description, default: usual = form.default } = outer;

  if (form.properties && depth < DEEPEST_GROUP) {
    const fields = isContainer(value) ? value : isContainer(usual) ? usual : {};
    const change = (key: string, part: unknown): void => {
      const entries = Object.entries({ ...fields, [key]: part }).filter(([, kept]) => kept !== undefined);
      onChange(entries.length > 0 ? Object.fromEntries(entries) : undefined);
    };
    return Object.entries(form.properties).map(([key, part]) => (
      <SetupFields
        key={key}
        root={root}
        schema={part}
        path={[...path, key]}
        depth={depth + 1}
        value={fields[key]}
        onChange={(part) => change(key, part)}
      />
    ));
  }

  const label = describeField(path);
  const title = (
    <span>
      {label} <small>{description}</small>
    </span>
  );
  const { items: itemSchema } = form;
  if (form.type === "array" && !form.prefixItems && typeof itemSchema === "object" && !Array.isArray(itemSchema)) {
    const items = [value, usual, []].find(Array.isArray) ?? [];
    const options = allOptionsOf(formsOf(root, itemSchema));
    if (options && (form.uniqueItems || sameJson(usual, options))) {
      return <TickList title={title} items={items} options={options} onChange={onChange} />;
    }
    return (
      <RowList
        title={title}
        label={label}
        items={items}
        most={form.maxItems}
        newItem={() => firstValueOf(root, itemSchema)}
        fieldsOf={(item, index, change) => (
          <SetupFields root={root} schema={itemSchema} path={[...path, index]} value={item} onChange={change} />
        )}
        onChange={(changed) => onChange(changed.length === 0 && usual === undefined ? undefined : changed)}
      />
    );
  }

  const listed = allOptionsOf(all);
  const input = { form, usual, value, isNullable: forms.length < all.length, onChange };
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: each of these is one
    <label className="field">
      {title}
      {listed ? <ListInput {...input} options={listed} /> : <TextInput {...input} />}
    </label>
  );
}

interface InputProps extends Pick<Props, "value" | "onChange"> {
  readonly form: JsonSchema;
  readonly usual: unknown;
  readonly isNullable: boolean;
}

function ListInput({ options, usual, value, onChange }: InputProps & { options: readonly unknown[] }): ReactNode {
  const offered = usual === undefined ? [undefined, ...options] : options;
  return (
    <select
      value={offered.indexOf(value === undefined ? usual : value)}
      onChange={({ target }) => onChange(offered[Number(target.value)])}
    >
      {offered.map((option, index) => (
        <option key={index} value={index}>
          {wordFor(option)}
        </option>
      ))}
    </select>
  );
}

/** A number, a text, or anything else as JSON. Left empty it means the default, or none where that is allowed. */
function TextInput({ form, usual, value = usual, isNullable, onChange }: InputProps): ReactNode {
  const isNumber = form.type === "integer" || form.type === "number";
  const isText = form.type === "string";
  const shown = value === undefined || value === null ? "" : isText ? String(value) : JSON.stringify(value);
  const [text, setText] = useState(shown);
  const change = (input: HTMLInputElement): void => {
    setText(input.value);
    input.setCustomValidity("");
    try {
      if (input.value === "") onChange(isNullable ? null : undefined);
      else onChange(isText ? input.value : isNumber ? input.valueAsNumber : JSON.parse(input.value));
    } catch {
      input.setCustomValidity(`This is not JSON. Write it like ${exampleOf(form)}.`);
    }
  };
  return (
    <input
      type={isNumber ? "number" : "text"}
      min={form.minimum}
      max={form.maximum}
      step={form.type === "number" ? "any" : undefined}
      value={text}
      placeholder={isNullable ? "None" : shown || (isNumber || isText ? "Default" : `JSON: ${exampleOf(form)}`)}
      autoCapitalize="off"
      spellCheck={false}
      onChange={({ target }) => change(target)}
    />
  );
}

/** Something to start a new item of a list from: the first option or the least number, in each field that it needs. */
function firstValueOf(root: JsonSchema, schema: Subschema, depth = 0): unknown {
  const [form = {}] = formsOf(root, schema);
  if (form.default !== undefined) return form.default;
  if (form.properties && depth < DEEPEST_GROUP) {
    const needed = Object.entries(form.properties).filter(([key, part]) => {
      return form.required?.includes(key) && !(typeof part === "object" && "default" in part);
    });
    return Object.fromEntries(needed.map(([key, part]) => [key, firstValueOf(root, part, depth + 1)]));
  }
  if (form.type === "integer" || form.type === "number") return clamp(0, form.minimum ?? 0, form.maximum ?? Infinity);
  return optionsOf(form)?.[0] ?? (form.type === "string" ? "" : form.type === "array" ? [] : undefined);
}

function allOptionsOf(forms: readonly JsonSchema[]): unknown[] | undefined {
  return forms.every((form) => optionsOf(form)) ? forms.flatMap((form) => optionsOf(form) ?? []) : undefined;
}

function optionsOf(form: JsonSchema): readonly unknown[] | undefined {
  if (form.type === "null") return [null];
  return listedValues(form) ?? (form.type === "boolean" ? [true, false] : undefined);
}

function wordFor(option: unknown): string {
  if (typeof option === "boolean") return option ? "Yes" : "No";
  return option === undefined ? "Default" : option === null ? "None" : nameAsHeading(String(option));
}

function exampleOf({ type }: JsonSchema): string {
  return type === "array" ? "[…]" : "{…}";
}
