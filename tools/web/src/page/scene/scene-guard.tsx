import { messageOf } from "@turnlog/base";
import { Component, type ReactNode } from "react";

type Props = { scene: unknown; children: ReactNode };
type State = { scene?: unknown; failure?: string };

/** A game in JavaScript may return anything as its scene. The rest of the page is then still worth having. */
export class SceneGuard extends Component<Props, State> {
  override state: State = {};

  static getDerivedStateFromProps({ scene }: Props, state: State): State {
    return scene === state.scene ? state : { scene, failure: undefined };
  }

  static getDerivedStateFromError(error: unknown): State {
    return { failure: messageOf(error) };
  }

  override render(): ReactNode {
    const { failure } = this.state;
    if (failure === undefined) return this.props.children;
    return <p className="problem">The game's scene cannot be drawn: {failure}</p>;
  }
}
