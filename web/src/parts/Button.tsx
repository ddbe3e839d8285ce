import type { ComponentChildren, VNode } from "preact";

interface Props {
  onClick: () => void;
  isPrimary?: boolean;
  /** It keeps the keyboard's focus, which a disabled button would lose. */
  isOff?: boolean;
  children: ComponentChildren;
}

export function Button({ onClick, isPrimary, isOff, children }: Props): VNode {
  return (
    <button
      type="button"
      class={isPrimary ? "primary" : undefined}
      aria-disabled={isOff}
      onClick={isOff ? undefined : () => onClick()}
    >
      {children}
    </button>
  );
}
