import { type ReactNode, useState } from "react";
import { formsOf, isContainer, type JsonSchema, listedValues, type Subschema } from "#engine";

/** An object within so many others is typed as JSON, which also ends a schema that refers to itself. */
const DEEPEST_GROUP = 3;

interface Props {
  readonly root: JsonSchema;
  /** By default the root. */
  readonly schema?: Subschema;
  readonly path?: readonly string[];
  /** `undefined` leaves it to the schema's default. */
  readonly value: unknown;
  onChange(value: unknown): void;
}

/** The fields of a form for a schema. Only the server can say whether what they give is a setup. */
export function SetupFields({ root, schema = root, path = [], value, onChange }: Props): ReactNode {
  const all = formsOf(root, schema);
  const forms = all.filter(({ type }) => type !== "null");
  const form: JsonSchema = forms.length === 1 ? forms[0] : {};
  const outer: JsonSchema = typeof schema === "object" ? schema : {};
  const { description = form.description, default: usual = form.default } = outer;

  if (form.properties && path.length < DEEPEST_GROUP) {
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
        value={fields[key]}
        onChange={(part) => change(key, part)}
      />
    ));
  }

  const listed = all.every((one) => optionsOf(one)) ? all.flatMap((one) => optionsOf(one) ?? []) : undefined;
  const input = { form, usual, value, isNullable: forms.length < all.length, onChange };
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: each of these is one
    <label className="field">
      <span>
        {labelOf(path)} <small>{description}</small>
      </span>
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

function optionsOf(form: JsonSchema): readonly unknown[] | undefined {
  if (form.type === "null") return [null];
  return listedValues(form) ?? (form.type === "boolean" ? [true, false] : undefined);
}

function wordFor(option: unknown): string {
  if (typeof option === "boolean") return option ? "Yes" : "No";
  return option === undefined ? "Default" : option === null ? "None" : String(option);
}

function exampleOf({ type, items }: JsonSchema): string {
  if (type !== "array") return "{…}";
  const [first] = typeof items === "object" && !Array.isArray(items) ? (listedValues(items) ?? []) : [];
  return first === undefined ? "[…]" : `[${JSON.stringify(first)}, …]`;
}

/** `arrowBag` is "Arrow bag". */
function labelOf(path: readonly string[]): string {
  const words = (path.join(": ") || "setup").replace(/(?<=\p{Ll})\p{Lu}/gu, (capital) => ` ${capital.toLowerCase()}`);
  return words[0].toUpperCase() + words.slice(1);
}
