import { InputError, messageOf } from "@turnlog/base";
import { RuleError } from "@turnlog/engine";
import { UnrecordableError } from "@turnlog/record";
import { storageFailed } from "../rpc/errors.ts";
import type { Catalogue } from "./catalogue.ts";
import * as openings from "./openings.ts";
import type { Answer, Extension, Job, Question } from "./question.ts";
import * as questions from "./questions.ts";
import { Replica } from "./replica.ts";

/** A worker's side: it answers jobs, from copies of matches that it may lose at any time. */
export class Answerer {
  readonly #questions: ReadonlyMap<string, Question>;
  readonly #replicas = new Map<string, Replica>();

  constructor(
    readonly catalogue: Catalogue,
    extension?: Extension,
  ) {
    const own = Object.values({ ...questions, ...openings }).filter((value) => typeof value === "object");
    const all = [...own, ...(extension ? [...extension.questions, questions.updateWith(extension)] : [])];
    this.#questions = new Map(all.map((question) => [question.name, question]));
  }

  /** If it throws, the copy of the match is gone. */
  async answer({ question: name, params, match }: Job): Promise<Answer> {
    const question: Question<unknown> | undefined = this.#questions.get(name);
    if (!question) throw new TypeError(`There is no question "${name}".`);
    let replica: Replica | undefined;
    try {
      replica = match && this.#replicaOf(match);
      this.catalogue.watchdog.allow(0);
      const answer = question.answer(params, this.catalogue, replica);
      // In the server's own thread, another job could otherwise run in between.
      return { result: answer instanceof Promise ? await answer : answer, change: replica?.takeChange() };
    } catch (error) {
      if (match) this.forget(match.id);
      if (!(error instanceof UnrecordableError) || !replica) throw error;
      throw new RuleError(replica.match.game.name, { step: replica.match.stepCount }, error);
    }
  }

  forget(id: string): void {
    this.#replicas.get(id)?.table.close();
    this.#replicas.delete(id);
  }

  #replicaOf({ id, terms, changes, checkedUnder }: NonNullable<Job["match"]>): Replica {
    const known = terms ? undefined : this.#replicas.get(id);
    if (known && changes.every((change) => known.follow(change))) return known;
    const log = known ? [...known.log, ...changes.filter((change) => !known.log.includes(change))] : changes;
    const allTerms = terms ?? known?.terms;
    if (!allTerms) throw new TypeError(`The worker has no copy of match ${id}.`);
    this.forget(id);
    try {
      const replica = new Replica(allTerms, log, this.catalogue, checkedUnder !== this.catalogue.edition);
      this.#replicas.set(id, replica);
      return replica;
    } catch (cause) {
      throw storageFailed(new InputError(`It cannot go on: ${messageOf(cause)}`, { cause }));
    }
  }
}
