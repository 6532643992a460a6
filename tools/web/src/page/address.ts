// All that a link says is in its fragment, as in `#step=40`, which a browser sends to no server.

export function readAddress(): URLSearchParams {
  return new URLSearchParams(location.hash.slice(1));
}

type Parts = Readonly<Record<string, string | number | undefined>>;

/** The present address with some parts changed. `undefined` removes a part. */
export function linkWith(parts: Parts): string {
  const address = readAddress();
  for (const [name, value] of Object.entries(parts)) {
    address.delete(name);
    if (value !== undefined) address.set(name, String(value));
  }
  return `#${address}`;
}

/** Changes some parts of the address, with no new entry in the history. */
export function amendAddress(parts: Parts): void {
  const link = linkWith(parts);
  if (location.hash !== link) history.replaceState(null, "", link);
}
