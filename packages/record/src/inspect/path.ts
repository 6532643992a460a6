import { InputError, MAX_DEPTH, type Path } from "@turnlog/base";

const NAME = /(?:^|\.)([^.[\]\s"']+)/u.source;
const JSON_STRING = /"(?:[ !#-[\]-\u{10ffff}]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*"/u.source;
const KEY = String.raw`${NAME}|\[\s*(?:(\d+)|(${JSON_STRING})|'([^']*)')\s*\]`;
const INDEX = /^(0|[1-9]\d*)$/;

/** Reads a path such as `units[3].hp`, `units.3.hp` or `prices["iron sword"]`. */
export function parsePath(input: string): Path {
  const text = input.trim();
  const path: (string | number)[] = [];
  const key = new RegExp(KEY, "uy");
  do {
    const at = key.lastIndex;
    const match = key.exec(text);
    if (!match) {
      const fault = text === "" ? "it is empty" : `it goes wrong at character ${at + 1}`;
      throw new InputError(`Cannot read the path "${text}": ${fault}. A path looks like units[3].hp.`);
    }
    const [, name, index, doubleQuoted, singleQuoted] = match;
    const bare = name ?? index;
    if (bare === undefined) path.push(singleQuoted ?? JSON.parse(doubleQuoted));
    else path.push(INDEX.test(bare) ? Number(bare) : bare);
    if (path.length > MAX_DEPTH) throw new InputError(`A path may have at most ${MAX_DEPTH} parts.`);
  } while (key.lastIndex < text.length);
  return path;
}

/** A path into a state. It may begin with `state`, as it would in an expression. */
export function pathInto(state: object, path: string | Path): Path {
  if (typeof path !== "string") return path;
  const keys = parsePath(path);
  return keys[0] === "state" && !Object.hasOwn(state, "state") ? keys.slice(1) : keys;
}
