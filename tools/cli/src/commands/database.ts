import { counted, InputError } from "@turnlog/base";
import { exportRecords, importFolder } from "@turnlog/server/internal";
import { Argument, type Command } from "commander";
import { logFailure } from "../failure.ts";
import { flag, withExamples } from "../flags.ts";
import { EXIT, invocation } from "../invocation.ts";
import { print, tone } from "../output.ts";
import { databaseFlag } from "../serving.ts";

type Options = { database?: string; force?: boolean };

export function define(command: Command): void {
  withExamples(command, "export records", "export records 5c1f0e7a9b3d2c48", "import matches/served")
    .description("Write the records of a server's database into a folder, or copy a server's folder into a database.")
    .addArgument(new Argument("<direction>", "out of the database, or into it").choices(["export", "import"]))
    .argument("<folder>", "where the records go, or the folder of a server that has stopped")
    .argument("[matches...]", "the ids of the matches to export (default: all)")
    .addOption(databaseFlag("the database"))
    .addOption(flag.force())
    .action(transfer);
}

async function transfer(direction: string, folder: string, ids: string[], options: Options): Promise<void> {
  const { database = process.env.TURNLOG_DATABASE_URL, force } = options;
  if (!database) throw new InputError("Name the database with --database, or in TURNLOG_DATABASE_URL.");
  if (direction === "export") {
    const count = await exportRecords(database, folder, ids, { force });
    return print(tone.plain(`Wrote ${counted(count, "record")} to ${folder}.`));
  }
  if (ids.length > 0) throw new InputError("A folder is imported whole, so name no matches.");
  const { copied, skipped } = await importFolder(database, folder, (error) => {
    logFailure(error);
    invocation.exitCode = EXIT.finding;
  });
  print(tone.plain(`Imported ${counted(copied, "match", "matches")}, and skipped ${skipped.toLocaleString("en-US")}.`));
}
