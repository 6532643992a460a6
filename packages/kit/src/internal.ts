// What the other workspaces share with this one. Users cannot import it.

export { isKitState, openQuestion } from "./flow.ts";
export { withOpenedAnswersOf } from "./secrets/opened-answers.ts";
