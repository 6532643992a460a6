import type { Prompt, Scene } from "@turnlog/engine";

/** A scene with a prompt's marks over its own. */
export function withPromptMarks(scene: Scene, prompt: Prompt | undefined, hasSelection: boolean): Scene {
  if (!scene.grid || !prompt?.marks) return scene;
  // While something is selected, the last step's marks would be taken for its own.
  const earlier = (scene.grid.marks ?? []).filter(({ kind }) => kind === "danger" || !hasSelection);
  return { ...scene, grid: { ...scene.grid, marks: [...earlier, ...prompt.marks] } };
}
