/** For each row an action that its mask allows, or 0 if there is none. */
export function anyAllowed({ actionCount }, { masks }, random) {
  return Array.from({ length: masks.length / actionCount }, (_, row) => {
    const allowed = allowedIn(masks.subarray(row * actionCount, (row + 1) * actionCount));
    return allowed.length > 0 ? random.pick(allowed) : 0;
  });
}

export function allowedIn(mask) {
  const allowed = [];
  for (let action = mask.indexOf(1); action >= 0; action = mask.indexOf(1, action + 1)) allowed.push(action);
  return allowed;
}
