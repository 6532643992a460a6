import { connect } from "turnlog/client";
import { onTestFinished } from "vitest";
import { eventually, watched } from "./waiting.ts";

/** Runs `turnlog web` in a workspace, and gives its address once it listens. */
export async function startWeb(space, ...args) {
  const run = watched(space.start("web", ...(args.includes("--port") ? [] : ["--port", "0"]), ...args));
  const url = await eventually(() => {
    const found = /^Listening on (\S+)$/m.exec(run.stdout)?.[1];
    if (!found) throw new Error(`It is not listening yet. ${run.stderr}`);
    return found;
  });
  return { url, run };
}

/** Calls the page's methods as the page does. */
export function callerOf(url) {
  const connection = connect(`${url}rpc`);
  onTestFinished(() => connection.close());
  return connection.call;
}

/** What a seat is first sent. */
export function snapshotOf(url, seat) {
  const connection = connect(`${url}rpc`);
  onTestFinished(() => connection.close());
  return connection.join(seat).until(({ view }) => view);
}

export const button = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" });
export const stepOf = async (page) => Number(await page.textContent("#log [aria-current] .number"));

/** Starts a match from its form, and takes the screen if that is shared. */
export async function start(page, url, game, fillIn = () => {}) {
  await page.goto(`${url}#game=${game}`);
  await page.waitForSelector(".seat-row");
  await fillIn();
  await button(page, "Start the match").click();
  await page.waitForSelector(".stage, .waiting button");
  if (await page.isVisible(".waiting button")) await page.click(".waiting button");
  await page.waitForSelector(".stage");
}
