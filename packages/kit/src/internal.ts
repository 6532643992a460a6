export { isKitState, openQuestion } from "./flow.ts";
export { withOpenedAnswersOf } from "./secrets/opened-answers.ts";
