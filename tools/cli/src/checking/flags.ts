import type { CheckFailure, Law } from "@turnlog/check";
import { commandLine } from "../command-line.ts";

/** The flags of `turnlog check`. */
export interface CheckFlags {
  readonly allow?: readonly Law[];
  readonly bail?: boolean;
  readonly shrinkTime?: number;
  readonly watch?: boolean;
  readonly against?: string;
  readonly stateOnly?: boolean;
  readonly runs?: number;
  readonly time?: number;
  readonly seed?: string;
  readonly skip?: number;
  readonly setup?: string;
  readonly maxSteps?: number;
  readonly stepTimeout?: number;
  readonly bots: boolean;
  readonly workers?: number;
  readonly corpus?: string;
  readonly output?: string;
  readonly force?: boolean;
  readonly json?: boolean;
}

/** The command that finds a check's failure again. */
export function reproduction(specifier: string, flags: CheckFlags, { reproduce }: CheckFailure): string | undefined {
  if (!reproduce) return undefined;
  const values = {
    "--against": flags.against,
    "--seed": reproduce.seed,
    "--skip": reproduce.skip || undefined,
    "--runs": reproduce.runs,
    "--setup": flags.setup,
    "--max-steps": flags.maxSteps,
    "--step-timeout": flags.stepTimeout,
  };
  const switches = { "--no-bots": !flags.bots, "--state-only": flags.stateOnly };
  return commandLine(
    "check",
    specifier,
    ...Object.entries(values).flatMap(([name, value]) => (value === undefined ? [] : [name, value])),
    ...(flags.allow ?? []).flatMap((law) => ["--allow", law]),
    ...Object.entries(switches).flatMap(([name, isOn]) => (isOn ? [name] : [])),
  );
}
