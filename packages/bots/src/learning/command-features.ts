import { isContainer } from "@turnlog/base";
import type { Tagged } from "@turnlog/engine";
import type { Sparse } from "./network.ts";

/**
 * Something that a command can have: `["buy"]` is its type, `["buy", "card", "gold"]` a field's value, and
 * `["bid", "coins"]` the size of a number or a list. Policy files store these, so their meaning must never change.
 */
export type Feature = readonly (string | number | boolean | null)[];

/** A field with more values than this, such as an id, gets no features for the rest. */
const MAX_VALUES = 128;
const MAX_DEPTH = 6;

interface Node {
  readonly path: Feature;
  index: number | undefined;
  readonly children: Map<unknown, Node>;
}

/** Numbers the features of commands, so that commands which have one in common share what is learnt of it. */
export class CommandFeatures {
  readonly all: Feature[] = [];
  readonly #root: Node = { path: [], index: undefined, children: new Map() };
  #capacity = Number.POSITIVE_INFINITY;

  /** It takes in new features as it meets them, until there are `capacity`. */
  constructor(known: readonly Feature[], capacity: number = known.length) {
    for (const feature of known) {
      const node = feature.reduce((parent, key) => parent.children.get(key) ?? addChild(parent, key), this.#root);
      node.index = this.all.push(feature) - 1;
    }
    this.#capacity = capacity;
  }

  /** The command's features, and how much it has of each. */
  of(command: Tagged): Sparse {
    const found: Sparse = { indexes: [], values: [] };
    const node = this.#child(this.#root, command.type);
    this.#count(node, 1, found);
    for (const key in command)
      if (key !== "type") this.#visit(this.#child(node, key), Reflect.get(command, key), found);
    return found;
  }

  #visit(node: Node | undefined, value: unknown, found: Sparse): void {
    if (!node || value === undefined || node.path.length > MAX_DEPTH) return;
    if (Array.isArray(value)) {
      this.#count(node, Math.log1p(value.length), found);
      for (const item of value) this.#visit(this.#child(node, "any"), item, found);
      if (value.length > 1) this.#visit(this.#child(node, "first"), value[0], found);
    } else if (isContainer(value)) {
      for (const key in value) this.#visit(this.#child(node, key), value[key], found);
    } else if (isLeaf(value)) {
      if (typeof value === "number") this.#count(node, (Math.sign(value) * Math.log1p(Math.abs(value))) / 2, found);
      this.#count(this.#child(node, value), 1, found);
    }
  }

  #child(parent: Node | undefined, key: Feature[number]): Node | undefined {
    const known = parent?.children.get(key);
    if (known || !parent || this.all.length >= this.#capacity || parent.children.size >= MAX_VALUES) return known;
    return addChild(parent, key);
  }

  #count(node: Node | undefined, amount: number, found: Sparse): void {
    if (node && this.all.length < this.#capacity) node.index ??= this.all.push(node.path) - 1;
    if (node?.index === undefined) return;
    found.indexes.push(node.index);
    found.values.push(amount);
  }
}

function addChild(parent: Node, key: Feature[number]): Node {
  const child = { path: [...parent.path, key], index: undefined, children: new Map() };
  parent.children.set(key, child);
  return child;
}

function isLeaf(value: unknown): value is Feature[number] {
  return value === null || typeof value === "string" || typeof value === "number" || typeof value === "boolean";
}
