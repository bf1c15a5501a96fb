/** Toggles, and buttons that send a command. Others, such as a step or a zoom, are meant to be pressed in quick succession. */
const ACTS_ONCE = "[aria-pressed], [aria-expanded], [aria-busy], [type=submit], [data-acts-once]";
/** A touch screen also counts taps that are a finger's width apart as a double tap, and those are meant for two buttons. */
const SAME_SPOT_PX = 12;

/**
 * Makes a double click count once on a toggle or a command, and not at all on a button that its first click put under
 * the pointer, such as a question's answer or the next row of a list. Holding Enter down counts once too.
 */
export function ignoreDoubleClicks(): void {
  let first: { x: number; y: number; button: Element | undefined; label: string | undefined } | undefined;
  const onClick = (event: MouseEvent): void => {
    const { clientX: x, clientY: y, detail: clickCount } = event;
    // A click that a key or a script makes.
    if (clickCount === 0) return;
    const button = buttonAt(event);
    const label = button && labelOf(button);
    if (clickCount === 1 || !first || Math.hypot(x - first.x, y - first.y) > SAME_SPOT_PX) {
      first = { x, y, button, label };
    } else if (button && (button !== first.button || label !== first.label || button.matches(ACTS_ONCE))) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.repeat && event.key === "Enter" && buttonAt(event)?.matches(ACTS_ONCE)) event.preventDefault();
  };
  addEventListener("click", onClick, { capture: true });
  addEventListener("keydown", onKeyDown, { capture: true });
}

function buttonAt({ target }: Event): Element | undefined {
  return (target instanceof Element && target.closest("button")) || undefined;
}

function labelOf(button: Element): string {
  return button.getAttribute("aria-label") ?? button.textContent;
}
