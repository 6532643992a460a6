import inspector from "node:inspector";
import { pathToFileURL } from "node:url";
import { generatedPositionFor, LEAST_UPPER_BOUND, TraceMap } from "@jridgewell/trace-mapping";
import { InputError } from "@turnlog/base";
import { type Bundle, recompileGame } from "@turnlog/loader";
import type { Timeline } from "@turnlog/record";
import { decisionOf, type TraceRequest } from "./decision.ts";
import type { Site } from "./probes.ts";
import type { Trace } from "./trace.ts";
import { isBlock, isRoutine } from "./tree.ts";

/** Where to wait for a debugger. */
export interface DebugOptions {
  /** On this machine's loopback address. 0 takes any that is free. */
  readonly port: number;
  /** Called once the port is open, with the line at which the step will stop. */
  onWaiting(stop: Site): void;
}

/**
 * Waits for a debugger, then decides a step that has been traced once more, without probes, and stops at the first
 * statement of the rule that decides it.
 */
export async function debugStep(
  timeline: Timeline,
  request: TraceRequest,
  trace: Trace,
  options: DebugOptions,
): Promise<void> {
  const blocks = trace.nodes.filter(isBlock).filter((block) => !isRoutine(block));
  const first =
    blocks.find(({ rule }) => rule === "resolve" || rule === "start") ?? blocks.findLast((block) => block.isEventful);
  if (!first) throw new InputError("None of the game's own code runs here, so there is nowhere to stop.");
  const stop = first.entry ?? first.site;
  const decision = decisionOf(timeline, request);
  const { game, bundle } = await recompileGame(timeline.game);

  if (!inspector.url()) inspector.open(options.port, "127.0.0.1");
  if (!inspector.url())
    throw new InputError(`Cannot wait for a debugger on port ${options.port}. Choose another with --port.`);
  options.onWaiting(stop);
  inspector.waitForDebugger();

  const session = new inspector.Session();
  session.connect();
  session.post("Debugger.enable");
  // Another rule may call the same function earlier, so the breakpoint is set only as this one begins.
  const rule: (...inputs: never[]) => unknown = game[first.rule];
  let isSet = false;
  const stopping = (...inputs: never[]): unknown => {
    if (!isSet) stopOnce(session, bundle, stop);
    isSet = true;
    return rule.apply(game, inputs);
  };
  try {
    decision.decide({ ...game, [first.rule]: stopping });
  } catch (error) {
    // The trace tells of it.
    if (trace.error === undefined) throw error;
  } finally {
    session.disconnect();
    inspector.close();
  }
}

function stopOnce(session: inspector.Session, { url, sourceMap }: Bundle, { file, line, column }: Site): void {
  const original = { source: pathToFileURL(file).href, line, column, bias: LEAST_UPPER_BOUND } as const;
  const generated = generatedPositionFor(new TraceMap(JSON.stringify(sourceMap.payload)), original);
  if (generated.line === null) throw new Error(`The source map has nothing for ${file}:${line}.`);
  const location = { url, lineNumber: generated.line - 1, columnNumber: generated.column };
  session.post("Debugger.setBreakpointByUrl", location, (error, breakpoint) => {
    if (error) throw error;
    session.once("Debugger.paused", () => session.post("Debugger.removeBreakpoint", breakpoint));
  });
}
