import type { JSX, RenderableProps } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  title: string;
  class?: string;
  /** In order. Each closes the dialog. */
  buttons: { label: string; look: string; confirms?: boolean; disabled?: boolean }[];
  /** `isConfirmed` is true only after a button that `confirms`. */
  onClose(isConfirmed: boolean): void;
}

/** A modal dialog, open for as long as it is rendered. */
export function Dialog({ title, class: look = "", buttons, onClose, children }: RenderableProps<Props>): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      class={`surface ${look}`}
      aria-label={title}
      onClose={(event) => onClose(event.currentTarget.returnValue === "yes")}
    >
      <h2>{title}</h2>
      {children}
      <form method="dialog" class="actions">
        {buttons.map(({ label, look, confirms, disabled }, index) => (
          <button key={index} type="submit" class={look} value={confirms ? "yes" : ""} disabled={disabled}>
            {label}
          </button>
        ))}
      </form>
    </dialog>
  );
}
