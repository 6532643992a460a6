import { subschemasOf } from "@turnlog/base";
import { DefinitionError, type z } from "@turnlog/engine";
import { isRefSchema } from "../pieces/pieces.ts";
import { type Annotation, markOf, type Secret, type Sight } from "./marks.ts";
import type { Leaf, Mapper, Walk } from "./walk.ts";

type Schema = z.core.$ZodType;
type Fields = Readonly<Record<string, unknown>>;
/** A function for values of one schema. Only the schema tells their type, so each such function states it. */
type Rebuild = { rebuild(value: unknown, walk: Walk): unknown }["rebuild"];

/** Where a schema stands in the one that is being compiled. */
interface Site {
  readonly path: string;
  readonly zone: string;
  /** The shapes of the objects around it, the outermost first. */
  readonly shapes: readonly z.core.$ZodShape[];
  readonly hasOwner: boolean;
  readonly ancestors: readonly Schema[];
}

/** A schema's marks, and a function that goes through them in its values. */
export interface Marked {
  readonly leaves: readonly Leaf[];
  /** `undefined` if the schema has no mark but `named`, which hides nothing and is no place. */
  readonly map: Mapper | undefined;
}

/** Follows a schema to its marks. Throws a `DefinitionError` for a secret that has none, or one that it cannot follow. */
export function compileMarks(root: Schema, name: string, secrets: readonly Secret<unknown>[]): Marked;
export function compileMarks(root: Schema, name: string, secrets: readonly Secret<unknown>[]): object {
  const leaves: Leaf[] = [];
  const recursive = new Set<Schema>();

  function compile(schema: Schema, outer: Site): Rebuild | undefined {
    const mark = markOf(schema);
    if (isSight(mark)) {
      const leaf = leafOf(mark, outer);
      leaves.push(leaf);
      return mark.kind === "named" ? undefined : (value, walk) => walk.visit(leaf, value, walk);
    }
    if (secrets.some((secret) => isSameSchema(secret.schema, schema))) {
      const advice = "If it holds no secret, give secret(…) a schema of its own.";
      throw fault(outer, `can hold a secret. Say who sees it, with .hidden(…), .open or .named. ${advice}`);
    }
    if (outer.ancestors.includes(schema)) return void recursive.add(schema);
    const site = { ...outer, hasOwner: outer.hasOwner || mark !== undefined, ancestors: [...outer.ancestors, schema] };
    const rebuild = compileContainer(schema, site);
    if (rebuild && recursive.has(schema)) throw fault(site, "has a secret in a schema that contains itself.");
    return rebuild;
  }

  function compileContainer(schema: Schema, site: Site): Rebuild | undefined {
    const { def } = (schema as z.core.$ZodTypes)._zod;
    const inside = (child: Schema, step: string): Rebuild | undefined =>
      compile(child, { ...site, path: site.path + step });
    const isOwning = markOf(schema) !== undefined;
    if (def.type === "object") {
      if (def.catchall && inside(def.catchall, ".*")) throw cannotFollow(site, "catchall");
      const shapes = [...site.shapes, def.shape];
      const fields = Object.entries(def.shape).map(([key, field]) => ({
        key,
        rebuild: compile(field, { ...site, shapes, zone: key, path: `${site.path}.${key}` }),
      }));
      return fields.some(({ rebuild }) => rebuild) ? rebuildObject(fields, markOf(schema)?.kind) : undefined;
    }
    if (def.type === "array") {
      const rebuild = inside(def.element, "[]");
      if (!rebuild) return undefined;
      const each = rebuildList(() => rebuild, isOwning);
      if (isOwning || !isSight(markOf(def.element))) return each;
      const leaf = leaves[leaves.length - 1];
      return (items: readonly unknown[], walk) => walk.visitAll?.(leaf, items) ?? each(items, walk);
    }
    if (def.type === "tuple") {
      const items = def.items.map((item, index) => inside(item, `[${index}]`));
      const rest = def.rest ? inside(def.rest, "[]") : undefined;
      if (!rest && !items.some(Boolean)) return undefined;
      return rebuildList((index) => (index < items.length ? items[index] : rest), false);
    }
    if (def.type === "record") {
      const rebuild = inside(def.valueType, ".*");
      return rebuild && rebuildRecord(rebuild);
    }
    if (def.type === "optional" || def.type === "nullable" || def.type === "readonly") {
      if (def.type === "nullable" && isHidden(def.innerType)) {
        throw fault(site, "is null when face down, so it cannot also be nullable. Use .optional().");
      }
      const rebuild = inside(def.innerType, "");
      if (!rebuild || def.type === "readonly") return rebuild;
      const empty = def.type === "nullable" ? null : undefined;
      return (value, walk) => (value === empty ? value : rebuild(value, walk));
    }
    if (def.type === "union" && "discriminator" in def && typeof def.discriminator === "string") {
      const key = def.discriminator;
      const byTag = new Map<unknown, Rebuild>();
      for (const option of def.options) {
        const tags = [...(option._zod.propValues?.[key] ?? [])];
        const rebuild = inside(option, `(${tags})`);
        if (rebuild) for (const tag of tags) byTag.set(tag, rebuild);
      }
      return byTag.size === 0 ? undefined : (value: Fields, walk) => byTag.get(value[key])?.(value, walk) ?? value;
    }
    if (subschemasOf(schema).some((child) => inside(child, ""))) throw cannotFollow(site, def.type);
  }

  return { leaves, map: compile(root, { path: name, zone: "", shapes: [], hasOwner: false, ancestors: [] }) };
}

function isSight(mark: Annotation | undefined): mark is Sight {
  return mark !== undefined && mark.kind !== "perSeat" && mark.kind !== "frame" && mark.kind !== "piece";
}

/** Rebuilds a part that is to go in `holder`. */
function rebuildAt(holder: object, key: string | number, rebuild: Rebuild, part: unknown, walk: Walk): unknown {
  walk.holder = holder;
  walk.key = key;
  return rebuild(part, walk);
}

function rebuildObject(
  fields: readonly { key: string; rebuild: Rebuild | undefined }[],
  kind: Annotation["kind"] | undefined,
): Rebuild {
  return (value: Fields, walk) => {
    const { owner, zone, index, piece } = walk;
    if (kind === "frame") walk.owner = Number(value.by);
    if (kind === "piece") {
      walk.owner = Number(value.owner);
      walk.piece = String(value.id);
    }
    walk.scopes.push(value);
    // Only declared fields are copied, so that a stray one is not shown.
    const rebuilt: Record<string, unknown> = {};
    for (const { key, rebuild } of fields) {
      const field = value[key];
      if (field === undefined) continue;
      walk.zone = key;
      rebuilt[key] = rebuild ? rebuildAt(rebuilt, key, rebuild, field, walk) : field;
    }
    walk.scopes.pop();
    walk.owner = owner;
    walk.zone = zone;
    walk.piece = piece;
    walk.index = index;
    return rebuilt;
  };
}

function rebuildList(rebuildOf: (index: number) => Rebuild | undefined, isPerSeat: boolean): Rebuild {
  return (items: readonly unknown[], walk) => {
    const { owner, index } = walk;
    const rebuilt = [...items];
    for (let position = 0; position < rebuilt.length; position++) {
      if (isPerSeat) walk.owner = position;
      walk.index = isPerSeat ? 0 : position;
      const rebuild = rebuildOf(position);
      if (rebuild) rebuilt[position] = rebuildAt(rebuilt, position, rebuild, rebuilt[position], walk);
    }
    walk.owner = owner;
    walk.index = index;
    return rebuilt;
  };
}

function rebuildRecord(rebuild: Rebuild): Rebuild {
  return (value: Fields, walk) => {
    const rebuilt = { ...value };
    for (const key in rebuilt) rebuilt[key] = rebuildAt(rebuilt, key, rebuild, rebuilt[key], walk);
    return rebuilt;
  };
}

/** The seats that a mark speaks of: `"owner"`, or the names of fields. */
function seatsIn(sight: Sight): readonly string[] {
  if (sight.kind === "held") return [sight.seat];
  return sight.kind === "memory" ? ["owner"] : "to" in sight ? sight.to : [];
}

function leafOf(sight: Sight, site: Site): Leaf {
  const to = seatsIn(sight);
  const isHeld = sight.kind === "held";
  if (to.includes("owner") && !site.hasOwner && !isHeld) throw fault(site, "has no owner. Put it inside perSeat(…).");
  const viewers = to
    .filter((field) => field !== "owner")
    .map((field) => {
      const depth = site.shapes.findLastIndex((shape) => Object.hasOwn(shape, field));
      if (depth >= 0 && canNameViewers(site.shapes[depth][field])) return { depth, field };
      const usable = site.shapes.flatMap((shape) => Object.keys(shape).filter((key) => canNameViewers(shape[key])));
      const names = [...new Set([...(site.hasOwner ? ["owner"] : []), ...usable])].map((key) => `"${key}"`);
      const trouble = depth < 0 ? "no field around it has that name" : "that field holds no seat, seats or boolean";
      const advice = names.length > 0 ? `Name one of ${names.join(", ")}.` : `Add a field ${field}: Seat.`;
      throw fault(site, `is ${isHeld ? "held by" : "shown to"} "${field}", but ${trouble}. ${advice}`);
    });
  const { path, zone, hasOwner } = site;
  return { sight, path, zone, hasOwner, isShownToOwner: to.includes("owner"), viewers };
}

/** Whether a field holds a seat, a list of seats, a piece for its owner, or a boolean for everyone. */
function canNameViewers(schema: Schema, isInList = false): boolean {
  const { def, values } = (schema as z.core.$ZodTypes)._zod;
  if (isRefSchema(schema)) return !isInList;
  // A list by seat holds something of each seat's, such as its score.
  if (markOf(schema)?.kind === "perSeat") return false;
  if ("innerType" in def) return canNameViewers(def.innerType, isInList);
  if (def.type === "union") return def.options.some((option) => canNameViewers(option, isInList));
  if (def.type === "array") return !isInList && canNameViewers(def.element, true);
  if (def.type === "tuple") return !isInList && def.items.some((item) => canNameViewers(item, true));
  const types = values ? [...values].map((value) => typeof value) : [def.type];
  return types.some((type) => type === "number" || (type === "boolean" && !isInList));
}

function isHidden(schema: Schema): boolean {
  const { def } = (schema as z.core.$ZodTypes)._zod;
  return markOf(schema)?.kind === "hidden" || ("innerType" in def && isHidden(def.innerType));
}

// An enum's clones share its entries.
function isSameSchema({ _zod: { def: left } }: Schema, { _zod: { def: right } }: Schema): boolean {
  return left === right || ("entries" in left && "entries" in right && left.entries === right.entries);
}

function cannotFollow(site: Site, container: string): DefinitionError {
  const advice = "Use objects, arrays, tuples, records, optional fields and discriminated unions.";
  return fault(site, `has a secret inside a ${container}, which the kit cannot follow. ${advice}`);
}

function fault({ path }: Site, trouble: string): DefinitionError {
  return new DefinitionError(`${path} ${trouble}`);
}
