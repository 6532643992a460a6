import fc from "fast-check";

/** The arguments of `damaged`, after the policy. */
export const DAMAGE = [
  fc.array(fc.nat(), { minLength: 1, maxLength: 6 }),
  fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom(0, -1, 1e9, 1e-320, [], {})),
];

/** A copy in which one part, which `choices` lead to, is `value`. */
export function damaged(policy, choices, value) {
  const copy = structuredClone(policy);
  let [parent, key] = [{ copy }, "copy"];
  for (const choice of choices) {
    const keys = typeof parent[key] === "object" && parent[key] !== null ? Object.keys(parent[key]) : [];
    if (keys.length > 0) [parent, key] = [parent[key], keys[choice % keys.length]];
  }
  parent[key] = value;
  return copy;
}
