import { formsOf, type JsonSchema, listedValues, type Subschema } from "@turnlog/base";
import { z } from "@turnlog/engine";
import { EACH, type FieldSearch, type PathPattern } from "../inspect/field-search.ts";

const ANYTHING: JsonSchema = {};

/** What a game's schema says that its events or its commands can hold, whether or not any of them did. */
export class SchemaShape {
  readonly #root: JsonSchema;

  constructor(schema: z.ZodType) {
    this.#root = z.toJSONSchema(schema, { unrepresentable: "any" });
  }

  /** Shows a search all that the schema allows along its pattern, in the values of one type or of any. */
  guide(search: FieldSearch, type?: string): void {
    let forms = this.#formsOfType(type);
    for (let depth = 0; forms.length > 0 && search.reach(depth); depth++) {
      // Past a field that may hold anything, only the record can tell.
      if (forms.some(isOpen)) return;
      const key = search.pattern[depth];
      for (const form of forms) {
        search.noteNames(depth, Object.keys(form.properties ?? {}));
        if (form.type === "array") search.noteList(depth, 0);
        else if (typeof form.type === "string" && form.type !== "object" && form.type !== "null") {
          search.notePrimitive(depth, form.type === "integer" ? "number" : form.type);
        }
      }
      forms = this.#partsOf(forms, key);
    }
  }

  /** The texts that a field can hold, if the schema lists them all. */
  choicesAt(pattern: PathPattern, type?: string): string[] | undefined {
    return choicesOf(pattern.reduce((forms, key) => this.#partsOf(forms, key), this.#formsOfType(type)));
  }

  #formsOfType(type: string | undefined): JsonSchema[] {
    const forms = formsOf(this.#root);
    if (type === undefined) return forms;
    return forms.filter((form) => choicesOf(this.#partsOf([form], "type"))?.includes(type) ?? true);
  }

  #partsOf(forms: readonly JsonSchema[], key: PathPattern[number]): JsonSchema[] {
    return forms.flatMap((form) => partsOf(form, key)).flatMap((part) => formsOf(this.#root, part ?? false));
  }
}

function partsOf(form: JsonSchema, key: PathPattern[number]): Subschema[] {
  const { properties = {}, additionalProperties, prefixItems = [], items } = form;
  if (isOpen(form)) return [ANYTHING];
  if (key === EACH && form.type === "object") return [{ type: "string" }];
  if (typeof key === "symbol")
    return [...prefixItems, ...[items].flat(), ...Object.values(properties), additionalProperties];
  if (Object.hasOwn(properties, key)) return [properties[key]];
  // A map has any key; an object that merely tolerates others must not excuse a misspelt one.
  return form.properties ? [] : [additionalProperties];
}

function isOpen(form: JsonSchema): boolean {
  return form.type === undefined && form.enum === undefined;
}

function choicesOf(forms: readonly JsonSchema[]): string[] | undefined {
  const choices = new Set<string>();
  for (const form of forms) {
    const listed = listedValues(form);
    if (!listed && (form.type === undefined || form.type.includes("string"))) return undefined;
    for (const choice of listed ?? []) if (typeof choice === "string") choices.add(choice);
  }
  return choices.size > 0 ? [...choices] : undefined;
}
