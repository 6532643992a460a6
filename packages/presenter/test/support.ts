import { vi } from "vitest";

/** Stands where a screen would, and keeps what the presenter tells the person. */
export function screen() {
  const said = [];
  const host = {
    redraw: vi.fn(),
    fail(error) {
      throw error;
    },
  };
  return {
    host,
    said,
    notices: { isAsking: false, tell: (text) => said.push(text), complain: (text) => said.push(text) },
  };
}
