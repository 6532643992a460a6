import { fileURLToPath } from "node:url";

const CHECKER = new URL("..", import.meta.url);

/** An error's stack without the checker's frames, or those that led to it, so that it is the same from any thread. */
export function gameStack({ stack = "" }: Error): string {
  const lines = stack.split("\n");
  const sandbox = lines.findIndex((line) => line.includes("evalmachine."));
  const isCheckers = (line: string): boolean => line.includes(CHECKER.href) || line.includes(fileURLToPath(CHECKER));
  return lines
    .slice(0, sandbox < 0 ? undefined : sandbox)
    .filter((line) => !isCheckers(line))
    .join("\n");
}
