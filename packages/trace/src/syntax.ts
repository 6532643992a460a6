import { type ParserPlugin, parse } from "@babel/parser";
import * as t from "@babel/types";
import type { Site } from "./probes.ts";

/** A node, with the way to it from the top of its file. */
export interface NodePath<Node extends t.Node = t.Node> {
  readonly node: Node;
  /** The field of the parent that holds it. */
  readonly key: string;
  readonly parent?: NodePath;
}

const KIT_PARTS = ["command", "decision", "simultaneous", "task", "trigger", "event"];

/** Parses a file that esbuild has compiled already, so it forgives whatever it can. */
export function parseFile(source: string, file: string): t.Program {
  const plugins: ParserPlugin[] = ["decorators", "decoratorAutoAccessors"];
  if (/\.[cm]?tsx?$/i.test(file)) plugins.push("typescript");
  if (/x$/i.test(file)) plugins.push("jsx");
  return parse(source, {
    plugins,
    sourceType: "unambiguous",
    errorRecovery: true,
    attachComment: false,
    createParenthesizedExpressions: true,
  }).program;
}

/** The children that hold code which runs, in the order of the source. */
export function childrenOf(parent: NodePath): NodePath[] {
  const { node } = parent;
  const isType = t.isTypeScript(node) && !t.isExpression(node) && !/^TS(Module|ExportAssignment)/.test(node.type);
  // The key of `{ hp }` is the same text as its value.
  const keys = t.isObjectProperty(node, { shorthand: true }) ? ["value"] : t.VISITOR_KEYS[node.type];
  return (isType || t.isModuleSpecifier(node) ? [] : keys)
    .flatMap((key) =>
      [Reflect.get(node, key) ?? []].flat().flatMap((child) => (child ? { node: child, key, parent } : [])),
    )
    .sort((a, b) => a.node.start - b.node.start);
}

/** Parentheses and TypeScript's casts, which change nothing at run time. */
export function isWrapper(node: t.Node): boolean {
  return t.isParenthesizedExpression(node) || (t.isTypeScript(node) && t.isExpression(node));
}

/** The outermost wrapper of an expression, whose place decides what the expression is used for. */
export function useOf(path: NodePath): NodePath {
  return path.parent && isWrapper(path.parent.node) ? useOf(path.parent) : path;
}

/** Whether only an expression's value matters: it is not assigned to, called as a method, or a link in a chain. */
export function isValue(path: NodePath): boolean {
  const { key, parent } = useOf(path);
  const user = parent?.node;
  if (!parent || !t.isExpression(path.node) || ["callee", "tag", "object", "quasi", "id", "params"].includes(key))
    return false;
  if (key === "key" || key === "property") return Reflect.get(parent.node, "computed") === true;
  if (key === "left") return t.isBinary(user);
  if (t.isObjectProperty(user)) return !user.shorthand && t.isObjectExpression(parent.parent?.node);
  if (t.isUnaryExpression(user)) return user.operator !== "delete" && user.operator !== "typeof";
  if (t.isAssignmentPattern(user)) return key === "right";
  const isTarget = t.isUpdateExpression(user) || t.isArrayPattern(user) || t.isRestElement(user);
  return !isTarget && !t.isMetaProperty(user) && !t.isDecorator(user) && !["label", "param"].includes(key);
}

/** Whether an expression's truth decides which code runs next. */
export function isCondition(path: NodePath): boolean {
  const { key, parent } = useOf(path);
  if (!parent || !t.isLogicalExpression(parent.node)) return key === "test" && !t.isSwitchCase(parent?.node);
  return parent.node.operator !== "??" && (key === "left" || isCondition(parent));
}

/** The function in which a node stands, if any. */
export function functionAround({ parent }: NodePath): t.Function | undefined {
  return parent && (t.isFunction(parent.node) ? parent.node : functionAround(parent));
}

/** The variables that parameters or declarations bind. */
export function variablesOf(nodes: readonly t.Node[]): string[] {
  const patterns = nodes.map((node) => (t.isTSParameterProperty(node) ? node.parameter : node));
  return patterns
    .flatMap((node) => Object.values(t.getBindingIdentifiers(node)).sort((a, b) => Number(a.start) - Number(b.start)))
    .map(({ name }) => name)
    .filter((name) => name !== "this");
}

/** The part of a kit game that a call declares, if it has the form `g.command("play", { … })`. */
export function kitPartOf(call: t.Node | undefined): { kind: string; name: string; members: t.Node[] } | undefined {
  if (!t.isCallExpression(call) || !t.isMemberExpression(call.callee)) return undefined;
  const [kind, [name, definition]] = [nameOf(call.callee.property), call.arguments];
  if (kind === undefined || !KIT_PARTS.includes(kind) || !t.isStringLiteral(name)) return undefined;
  const members = t.isObjectExpression(definition) ? definition.properties : [];
  return { kind: kind === "simultaneous" ? "decision" : kind, name: name.value, members };
}

/** What to call a function: its name, the member of a kit's part that it is, or the method that it is passed to. */
export function titleOf(path: NodePath): { title: string; kitRole?: Site["kitRole"] } {
  const holder = t.isMethod(path.node) ? path : useOf(path).parent;
  const name = nameOf(path.node) ?? nameOf(holder?.node);
  const call = t.isObjectMember(holder?.node) ? holder.parent?.parent?.node : undefined;
  const part = kitPartOf(call);
  if (part)
    return {
      title: `${name} of the ${part.kind} "${part.name}"`,
      kitRole: part.kind === "event" ? "bookkeeping" : "rule",
    };
  if (t.isCallExpression(call) && t.isMemberExpression(call.callee) && nameOf(call.callee) === "fog") {
    return { title: `${name} of the fog`, kitRole: "bookkeeping" };
  }
  if (name !== undefined) return { title: name };
  const callee = holder && "callee" in holder.node ? nameOf(holder.node.callee) : undefined;
  return { title: callee === undefined ? "a function" : `the callback of ${callee}` };
}

export function nameOf(node: t.Node | null | undefined): string | undefined {
  if (!node) return undefined;
  if (t.isIdentifier(node)) return node.name;
  if (t.isStringLiteral(node)) return node.value;
  if ("key" in node) return nameOf(node.key);
  if ("property" in node) return nameOf(node.property);
  return "id" in node ? nameOf(node.id) : undefined;
}
