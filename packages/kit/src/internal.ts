export { isKitState } from "./flow.ts";
export { withOpenedAnswersOf } from "./secrets/opened-answers.ts";
