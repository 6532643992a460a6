/** P4: a command that can do nothing is a wait, so none is refused. */
export function refuse(): undefined {
  return undefined;
}
