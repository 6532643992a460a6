import { isKitState, openQuestion } from "../flow.ts";

/** If `player` is the last to answer a simultaneous decision, `twin` with the sealed answers of `state` for its own. */
export function withOpenedAnswersOf(state: object, twin: object, player: number): object | undefined {
  if (!isKitState(state) || !isKitState(twin)) return undefined;
  const { answers, waiting = [] } = openQuestion(state) ?? {};
  const question = openQuestion(twin);
  if (!answers || !question || waiting.some((seat) => seat !== player)) return undefined;
  return { ...twin, flow: { ...twin.flow, pending: twin.flow.pending.with(-1, { ...question, answers }) } };
}
