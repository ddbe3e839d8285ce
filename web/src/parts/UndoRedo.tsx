import type { VNode } from "preact";

import type { History } from "../hooks/useHistory";
import { Button } from "./Button";

export function UndoRedo(props: { history: Omit<History<object>, "value" | "change"> }): VNode {
  const { canUndo, undo, canRedo, redo } = props.history;
  return (
    <>
      <Button isOff={!canUndo} onClick={undo}>
        Undo
      </Button>
      <Button isOff={!canRedo} onClick={redo}>
        Redo
      </Button>
    </>
  );
}
