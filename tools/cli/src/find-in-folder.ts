import { counted } from "@turnlog/base";
import type { Game, Viewer } from "@turnlog/engine";
import { Condition, collect, scanCondition } from "@turnlog/record/internal";
import { forEachRecord, messageIfBadInput } from "./each-record.ts";
import { EXIT, invocation } from "./invocation.ts";
import { print, printError, printJson, tone } from "./output.ts";
import { abridgedTable, stepText } from "./reports/inspection.ts";
import { number } from "./reports/numbers.ts";

export type FindOptions = { as?: Viewer; all?: boolean; game?: string; json?: boolean };

interface Searched {
  readonly file: string;
  readonly game: string;
  readonly steps: readonly number[];
  /** The first of them, in words. */
  readonly first: string;
}

/** `find` in every record of a folder. An expression that is wrong for one game is still tried on the others. */
export async function findInFolder(folder: string, expression: string, options: FindOptions): Promise<void> {
  // A game's records share one condition, so that a field which only some of them have is not taken for a slip.
  const conditions = new Map<string, Condition>();
  const conditionFor = (game: Game): Condition => {
    const condition = conditions.get(game.name) ?? new Condition(game, expression);
    conditions.set(game.name, condition);
    return condition;
  };
  const errors = new Map<string, string>();
  const attempt = (game: string, where: string, job: () => void): void => {
    try {
      if (!errors.has(game)) job();
    } catch (error) {
      errors.set(game, `${where}: ${messageIfBadInput(error)}`);
    }
  };

  const searched: Searched[] = [];
  const unread = await forEachRecord([folder], options.game, (timeline) => {
    const { game, record } = timeline;
    const found = { file: record.file, game: game.name, steps: [], first: "" };
    searched.push(found);
    attempt(game.name, record.file, () => {
      const steps = collect(scanCondition(timeline, conditionFor(game), { viewer: options.as }));
      const first = steps.length > 0 && !options.json ? stepText(timeline, steps[0], options.as) : "";
      searched[searched.length - 1] = { ...found, steps, first };
    });
  });
  for (const [game, condition] of conditions)
    attempt(game, `The records of ${game}`, () => condition.assertFieldsExist());
  for (const error of errors.values()) printError(error);
  if (errors.size > 0) invocation.exitCode = EXIT.badInput;

  if (options.json) {
    const records = searched.map(({ file, game, steps }) =>
      errors.has(game) ? { file, error: errors.get(game) } : { file, steps },
    );
    return printJson({ records: [...records, ...unread] });
  }
  const answered = searched.filter(({ game }) => !errors.has(game));
  if (answered.length > 0) print(linesOf(answered, options).join("\n"));
}

function linesOf(searched: readonly Searched[], { all }: FindOptions): string[] {
  const hits = searched.filter(({ steps }) => steps.length > 0);
  const records = counted(searched.length, "record");
  if (hits.length === 0) return [`No hits in ${records}.`];
  const rowOf = ({ file, steps, first }: Searched): string[] => [
    tone.plain(file),
    tone.heading(String(steps[0])),
    steps.length > 1 ? tone.quiet(`and ${number(steps.length - 1)} more`) : "",
    first,
  ];
  const total = hits.reduce((sum, { steps }) => sum + steps.length, 0);
  return [
    ...abridgedTable(hits, rowOf, { all, align: "lr" }),
    tone.quiet(`${counted(total, "hit")} in ${number(hits.length)} of ${records}.`),
  ];
}
