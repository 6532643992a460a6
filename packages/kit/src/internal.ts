// What the other workspaces share with this one. Users cannot import it.

export { isKitState, isSighting, openQuestion } from "./flow.ts";
export { isKitActionSpace } from "./learning/action-space.ts";
export { isRef } from "./pieces/pieces.ts";
export { withOpenedAnswersOf } from "./secrets/opened-answers.ts";
export { showsSecret } from "./secrets/secrets.ts";
