import * as t from "@babel/types";
import { type Place, PROBES, type Probe, type Site, type SiteTable } from "./probes.ts";
import {
  childrenOf,
  functionAround,
  isCondition,
  isValue,
  isWrapper,
  kitPartOf,
  type NodePath,
  nameOf,
  parseFile,
  titleOf,
  useOf,
  variablesOf,
} from "./syntax.ts";

type Member = t.MemberExpression | t.OptionalMemberExpression;

/** Adds probes to the functions of a file, and their sites to a table. It only inserts text, and never a new line. */
export function instrument(source: string, file: string, table: SiteTable): string {
  if (/\.json$/i.test(file)) return source;
  const program = parseFile(source, file);
  const code = new Instrumenter(source, file, table).print({ node: program, key: "program" });
  return source.slice(0, Number(program.start)) + code + source.slice(Number(program.end));
}

class Instrumenter {
  readonly #lines: readonly string[];

  constructor(
    private readonly source: string,
    private readonly file: string,
    private readonly table: SiteTable,
  ) {
    this.#lines = source.split(/\r\n|[\n\r\u2028\u2029]/);
  }

  print(path: NodePath): string {
    const { node, key, parent } = path;
    this.#noteDeclaration(node);
    // What stands outside functions runs as the game loads, and never in a step.
    if (!parent || !functionAround(path)) return this.#printChildren(path);
    if (key === "body" && t.isFunction(parent.node)) return this.#functionBody(path, parent, parent.node);
    if (key === "body" && t.isLoop(parent.node)) return this.#loopBody(path, parent.node);
    if (t.isStatement(node)) return this.#statement(path);
    return isValue(path) ? this.#expression(path) : this.#printChildren(path);
  }

  #printChildren(path: NodePath, wrap = (_: NodePath, code: string): string => code): string {
    let [code, end] = ["", Number(path.node.start)];
    for (const child of childrenOf(path)) {
      code += this.source.slice(end, Number(child.node.start)) + wrap(child, this.print(child));
      end = Number(child.node.end);
    }
    return code + this.source.slice(end, Number(path.node.end));
  }

  #functionBody(body: NodePath, path: NodePath, owner: t.Function): string {
    const isBlock = t.isBlockStatement(body.node);
    const code = isBlock ? this.#printChildren(body) : this.#expression(body);
    if (canPause(owner)) return code;
    const { title, kitRole } = titleOf(path);
    const call = this.#site(owner, title, variablesOf(owner.params), kitRole);
    if (isBlock) return this.#block("call", call, code);
    const site = this.#site(body.node);
    return this.#block("call", call, `{${probe("statement", site)}; return ${probe("return", site, code)}}`);
  }

  #loopBody(body: NodePath, loop: t.Loop): string {
    const head = t.isForStatement(loop) ? loop.init : t.isForXStatement(loop) ? loop.left : undefined;
    const site = this.#site(loop, "the loop", t.isVariableDeclaration(head) ? variablesOf([head]) : []);
    const code = this.#statement(body);
    if (!canPause(functionAround(body))) return this.#block("pass", site, `{${code}}`);
    return `{${probe("statement", site)};${this.#bind("declare", site)};${code}}`;
  }

  #block(kind: "call" | "pass", site: number, code: string): string {
    const onThrow = `catch (error) {throw ${probe("throw", site, "error")}}`;
    return `{${this.#bind(kind, site)}; try ${code} ${onThrow} finally {${probe("leave", site)}}}`;
  }

  #statement(path: NodePath): string {
    const { node, key, parent } = path;
    const isReturn = t.isReturnStatement(node) && !canPause(functionAround(path));
    const code = this.#printChildren(path, (child, inner) =>
      isReturn
        ? probe("return", this.#site(node), inner)
        : child.key === "discriminant"
          ? this.#read(child, inner)
          : inner,
    );
    const isSilent =
      t.isBlockStatement(node) || t.isTryStatement(node) || (t.isDeclaration(node) && !t.isVariableDeclaration(node));
    // Nothing may come between a label and its loop, or into the head of a loop.
    if (isSilent || key === "init" || key === "left" || t.isLabeledStatement(parent?.node)) return code;
    const made = t.isVariableDeclaration(node) ? variablesOf(node.declarations.filter(({ init }) => init)) : [];
    const site = this.#site(node, "", made);
    const probed = `${probe("statement", site)};${code}${made.length > 0 ? `;${this.#bind("declare", site)};` : ""}`;
    return parent && Array.isArray(Reflect.get(parent.node, key)) ? probed : `{${probed}}`;
  }

  #expression(path: NodePath): string {
    const { node, parent } = path;
    // Inside a probe, a function would lose the name that it gets from its variable.
    if (isWrapper(node) || t.isFunction(node) || t.isClass(node) || t.isJSX(node)) return this.#printChildren(path);
    const code = this.#noted(path);
    const user = useOf(path).parent?.node ?? parent?.node;
    const isFallback = t.isLogicalExpression(user, { operator: "??" }) && useOf(path).key === "right";
    const startsLine = lineOf(node) !== lineOf(user ?? node) || (t.isObjectProperty(user) && this.#opensLine(user));
    return startsLine || isFallback ? `(${probe("continuation", this.#site(node))},${code})` : code;
  }

  /** An expression, in a probe if its value is worth a note. */
  #noted(path: NodePath): string {
    const { node } = path;
    const kind = isCondition(path) ? "test" : "read";
    if (t.isMemberExpression(node) || t.isOptionalMemberExpression(node)) return this.#member(path, node, kind);
    const code = this.#printChildren(path);
    const user = useOf(path).parent?.node;
    if (t.isLogicalExpression(node)) {
      return useOf(path).key === "test" ? probe("test", this.#site(node, "the condition"), code) : code;
    }
    if (kind === "test") return probe(kind, this.#site(node, this.#textOf(node)), code);
    if (t.isAssignmentExpression(node)) return probe("assign", this.#site(node, this.#textOf(node.left)), code);
    if (t.isUpdateExpression(node) && t.isExpressionStatement(user) && t.isIdentifier(node.argument)) {
      const { name } = node.argument;
      return probe("assign", this.#site(node, name), `${code},${name}`);
    }
    const isOperand =
      t.isBinaryExpression(user) || t.isUnaryExpression(user) || t.isAssignmentExpression(user, { operator: "+=" });
    const isConstant = t.isIdentifier(node) && /^[A-Z][A-Z_\d]+$/.test(node.name);
    return isOperand || isConstant ? this.#read(path, code) : code;
  }

  #read({ node }: NodePath, code: string): string {
    const isUnknown = t.isCallExpression(node) || (t.isIdentifier(node) && node.name !== "undefined");
    return isUnknown ? probe("read", this.#site(node, this.#textOf(node)), code) : code;
  }

  /** Reports the object and the key too, so that a field of the state can be named by its path. */
  #member(path: NodePath, node: Member, kind: Probe): string {
    const name = node.computed ? undefined : nameOf(node.property);
    const site = this.#site(node, this.#textOf(node), name === undefined ? [] : [name]);
    // A probe in the middle of `a?.b.c` would keep it from stopping short.
    const canSplit =
      (t.isMemberExpression(node) || node.optional) && !t.isSuper(node.object) && !t.isMetaProperty(node.object);
    const code = this.#printChildren(path, ({ key }, inner) => {
      if (key === "object") return canSplit ? probe("object", site, inner) : inner;
      return key === "property" && node.computed ? probe("key", site, inner) : inner;
    });
    return probe(kind, site, code);
  }

  #bind(kind: Probe, site: number): string {
    return probe(kind, site, `[${this.table.sites[site].names}]`);
  }

  #site(node: t.Node, label = "", names: readonly string[] = [], kitRole?: Site["kitRole"]): number {
    return (
      this.table.sites.push({ ...this.#placeOf(node), column: node.loc?.start.column ?? 0, label, names, kitRole }) - 1
    );
  }

  #noteDeclaration(node: t.Node): void {
    const part = kitPartOf(node);
    if (!part) return;
    const members = new Map(part.members.map((member) => [nameOf(member) ?? "", this.#placeOf(member)]));
    this.table.declarations.push({ ...part, place: this.#placeOf(node), members });
  }

  #placeOf(node: t.Node): Place {
    return { file: this.file, line: lineOf(node), text: this.#lines[lineOf(node) - 1].trim() };
  }

  #opensLine(node: t.Node): boolean {
    return this.#lines[lineOf(node) - 1].search(/\S/) === node.loc?.start.column;
  }

  #textOf(node: t.Node): string {
    return this.source.slice(Number(node.start), Number(node.end)).replace(/\s+/g, " ");
  }
}

function probe(kind: Probe, site: number, value?: string): string {
  return ` ${PROBES}("${kind}",${site}${value === undefined ? "" : `,(${value})`})`;
}

function lineOf(node: t.Node): number {
  return node.loc?.start.line ?? 1;
}

/** A generator leaves in the middle and comes back, so its lines are shown among those of its caller. */
function canPause(owner: t.Function | undefined): boolean {
  return Boolean(owner?.generator || owner?.async);
}
