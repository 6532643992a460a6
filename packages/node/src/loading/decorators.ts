// jiti compiles every decorator as one of `experimentalDecorators`. A standard one would be called with the wrong
// arguments and its result dropped, so each is wrapped in `standardDecorator`.

/** The name of the module from which compiled code takes that wrapper. */
export const DECORATOR_MODULE = "turnlog:decorator";
const WRAPPER = `module.require(${JSON.stringify(DECORATOR_MODULE)}).wrap`;

type Decorator = (...args: unknown[]) => unknown;

/** As much of Babel as the plugin uses. */
interface Babel {
  readonly template: { expression(code: string): (parts: object) => object };
}
interface DecoratorPath {
  readonly node: { expression: object };
  readonly parent: { readonly type: string; readonly kind?: string; readonly static?: boolean };
}
interface ProgramPath {
  traverse(visitor: { Decorator(path: DecoratorPath): void }): void;
}

const KINDS: Readonly<Record<string, string>> = { get: "getter", set: "setter", method: "method" };

/** A Babel plugin. It works from the program down, to come before the one that compiles decorators. */
export function wrapDecorators({ template }: Babel): object {
  const Decorator = ({ node, parent }: DecoratorPath): void => {
    const kind = /^Class(Declaration|Expression)$/.test(parent.type) ? "class" : (KINDS[parent.kind ?? ""] ?? "field");
    const code = `${WRAPPER}(%%decorator%%, "${kind}", ${parent.static === true})`;
    node.expression = template.expression(code)({ decorator: node.expression });
  };
  return { visitor: { Program: (program: ProgramPath) => program.traverse({ Decorator }) } };
}

/** A standard decorator of a class, method, getter or setter, to be called as an experimental one. */
export function standardDecorator(decorator: Decorator, kind: string, isStatic: boolean): Decorator {
  // Only an experimental decorator takes a third argument.
  if (decorator.length === 3) return decorator;
  const refuse = (what: string): never => {
    throw new Error(`${what} is not supported in a file that turnlog compiles. Compile it with tsc, and load the .js.`);
  };
  const contextFor = (name: unknown): object => ({
    kind,
    name,
    ...(kind === "class" ? {} : { static: isStatic, private: false }),
    addInitializer: () => refuse("A decorator's addInitializer"),
    get access() {
      return refuse("A decorator's access");
    },
    get metadata() {
      return refuse("A decorator's metadata");
    },
  });
  if (kind === "class") return (target) => decorator(target, contextFor(Reflect.get(Object(target), "name")));
  if (kind === "field") return refuse("A decorator on a field");
  const slot = kind === "method" ? "value" : kind.slice(0, 3);
  return (_target, name, descriptor) => {
    const member: unknown = Reflect.get(Object(descriptor), slot);
    return { ...Object(descriptor), [slot]: decorator(member, contextFor(name)) ?? member };
  };
}
