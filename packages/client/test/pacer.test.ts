import { Pacer } from "@turnlog/client/internal";
import { expect, onTestFinished, test, vi } from "vitest";

test("a step that lingers stays on show longer than the others", () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const shownAt = [];
  const pacer = new Pacer(
    0,
    () => shownAt.push(Date.now()),
    () => pacer.shown === 2,
  );
  pacer.walkTo(3);
  vi.runAllTimers();
  expect(shownAt[2] - shownAt[1]).toBeGreaterThan(3 * (shownAt[1] - shownAt[0]));
  expect(pacer.isBehind).toBe(false);
});
