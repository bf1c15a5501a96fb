import type { Contributions } from "#scene/feature.ts";
import type { Layout } from "#ui/layout/layout.ts";
import type { Panel } from "#ui/layout/panel.ts";
import type { Shortcut } from "#ui/layout/shortcut.ts";

/** The same key without Shift. */
const ALIASES: Record<string, string> = { "=": "+" };

export function shortcutTo(panel: Panel, layout: Layout): Shortcut {
  return { keys: [panel.key], label: panel.title, run: () => layout.toggle(panel) };
}

export function listenForShortcuts(features: Contributions[], layout: Layout): void {
  const shortcuts = features.flatMap(({ panels = [], shortcuts = [] }) => [
    ...panels.map((panel) => shortcutTo(panel, layout)),
    ...shortcuts,
  ]);
  const keys = shortcuts.flatMap((shortcut) => (shortcut.when ? [] : shortcut.keys));
  const taken = keys.find((key, index) => keys.indexOf(key) !== index);
  if (taken) throw new Error(`Two shortcuts use the key "${taken}". Give one of them another.`);

  // Space activates a button that has keyboard focus. After a mouse click on a button, Space must still mean Play.
  let isFocusByKey = false;
  addEventListener("focusin", ({ target }) => {
    isFocusByKey = target instanceof Element && target.matches(":focus-visible");
  });
  addEventListener("keydown", (event) => {
    if (event.key === " " && isFocusByKey && document.activeElement?.matches("button, summary")) return;
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || isForControl(event)) return;
    const key = ALIASES[event.key] ?? (event.key.length === 1 ? event.key.toLowerCase() : event.key);
    const candidates = shortcuts.filter((candidate) => candidate.keys.includes(key));
    const shortcut = candidates.find(({ when }) => when?.()) ?? candidates.find(({ when }) => !when);
    if (!shortcut) return;
    event.preventDefault();
    if (!event.repeat || shortcut.repeats) shortcut.run(shortcut.keys.indexOf(key));
  });
}

/** Whether the focused control has its own use for the key. */
function isForControl({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.closest("dialog")) return true;
  if (target.matches("[type=range], [type=checkbox]")) return key.startsWith("Arrow") || key === " ";
  return target.matches("input, select, textarea");
}
