import type { Contributions } from "#scene/feature.ts";
import type { Layout } from "#session/layout/layout.ts";
import { PANEL_IDS, PANELS, panelTitles } from "#session/layout/panels.ts";
import type { Shortcut } from "#session/layout/shortcut.ts";
import { TypingWatch } from "./typing-watch.ts";

/** The same key without Shift. */
const ALIASES: Record<string, string> = { "=": "+" };

/** The keys that open and close panels. */
export function panelShortcuts(layout: Layout): Shortcut[] {
  return PANEL_IDS.flatMap((id) => {
    const { key } = PANELS[id];
    return key ? [{ keys: [key], label: () => panelTitles()[id], run: () => layout.toggle(id) }] : [];
  });
}

export function listenForShortcuts(features: Contributions[], layout: Layout): void {
  const shortcuts = [...panelShortcuts(layout), ...features.flatMap(({ shortcuts = [] }) => shortcuts)];
  const keys = shortcuts.flatMap((shortcut) => (shortcut.when ? [] : shortcut.keys));
  const taken = keys.find((key, index) => keys.indexOf(key) !== index);
  if (taken) throw new Error(`Two shortcuts use the key "${taken}". Give one of them another.`);

  // Space activates a button that has keyboard focus. After a mouse click on a button, Space must still mean Play.
  let isFocusByKey = false;
  addEventListener("focusin", ({ target }) => {
    isFocusByKey = target instanceof Element && target.matches(":focus-visible");
  });
  const strays = watchForStrayKeys();
  addEventListener("keydown", (event) => {
    if (strays.has(event)) return;
    if (event.key === " " && isFocusByKey && document.activeElement?.matches("button, summary")) return;
    if (event.defaultPrevented || isForControl(event)) return;
    const key = nameOf(event);
    const candidates = shortcuts.filter((candidate) => candidate.keys.includes(key));
    const shortcut = candidates.find(({ when }) => when?.()) ?? candidates.find(({ when }) => !when);
    if (!shortcut) return;
    event.preventDefault();
    if (!event.repeat || shortcut.repeats) shortcut.run(shortcut.keys.indexOf(key));
  });
}

/** Collects the keys that were meant for a field that is gone. It captures, to hear what controls keep to themselves. */
function watchForStrayKeys(): WeakSet<KeyboardEvent> {
  const strays = new WeakSet<KeyboardEvent>();
  const typing = new TypingWatch();
  const noteField = ({ target, timeStamp }: Event): void => {
    if (target instanceof Element && target.matches(":read-write")) typing.typedIn(target, timeStamp);
    else typing.end();
  };
  const hearKey = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey) typing.end();
    else if (typing.hearKey(event.key, event.timeStamp)) strays.add(event);
  };
  for (const type of ["pointerdown", "focusin", "input"]) addEventListener(type, noteField, true);
  addEventListener("keydown", hearKey, true);
  return strays;
}

/** As a shortcut names it. */
function nameOf(event: KeyboardEvent): string {
  const { key, code, ctrlKey, metaKey, altKey } = event;
  const name = ALIASES[key] ?? (key.length === 1 ? key.toLowerCase() : key);
  // Some keyboards need AltGr for [ and ], and Windows may report it as Ctrl and Alt.
  if (event.getModifierState("AltGraph")) return name;
  // With Option, a Mac's digits type other characters.
  const withAlt = altKey ? `Alt+${/^Digit(\d)$/.exec(code)?.[1] ?? name}` : name;
  return ctrlKey || metaKey ? `Ctrl+${withAlt}` : withAlt;
}

/** Whether the focused control has its own use for the key. */
function isForControl({ target, key, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.closest("dialog")) return true;
  // Alt with a digit enters a character by its code, so in a field only Ctrl makes a shortcut.
  if ((ctrlKey || metaKey) && !altKey) return false;
  if (target.matches("[type=range], [type=checkbox]")) return key.startsWith("Arrow") || key === " ";
  return target.matches("input, select, textarea");
}
