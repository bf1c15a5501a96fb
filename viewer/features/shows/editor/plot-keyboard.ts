import { shiftBetweenNeighbours } from "#model/curves/key-change.ts";
import { snapChange, UNITS } from "./curve-units.ts";
import type { EditorState } from "./editor-state.ts";

const NUDGE_S = 0.1;

/** False if the plot has no use for the key. */
export function pressKey(editor: EditorState, event: KeyboardEvent): boolean {
  const { selection } = editor;
  const { key: pressed, shiftKey } = event;
  const sign = pressed === "ArrowRight" || pressed === "ArrowUp" ? 1 : -1;
  if (event.altKey) return false;
  if (event.ctrlKey || event.metaKey) {
    if (pressed === "ArrowLeft" || pressed === "ArrowRight") editor.stepKey(sign, true);
    else if (pressed.toLowerCase() === "a") editor.selectTimes();
    else return false;
    return true;
  }
  const selected = selection.key.value ? [selection.key.value] : selection.keysInRange.value;
  // A held key must not queue up edits of every drone.
  const mayNudge = selected.length > 0 && !(event.repeat && selection.isWide.value && editor.editing.isSaving.value);
  switch (pressed) {
    case "ArrowLeft":
    case "ArrowRight": {
      if (!shiftKey || selected.length === 0) editor.stepKey(sign);
      else if (mayNudge) {
        const [first, last] = [selected[0], selected[selected.length - 1]];
        const moveS = shiftBetweenNeighbours(selection.keys.value, first, last, sign * NUDGE_S);
        if (moveS !== 0) editor.apply({ moveS });
      }
      return true;
    }
    case "ArrowUp":
    case "ArrowDown": {
      const unit = UNITS[selection.curve.value];
      const moveValue = snapChange(unit, selected, sign * unit.nudge * (shiftKey ? 10 : 1));
      const hasOneCurve = selection.key.value || selection.curveScope.value === "shown";
      if (mayNudge && hasOneCurve && moveValue !== 0) editor.apply({ moveValue });
      return true;
    }
    case "Enter":
      editor.addKey();
      return true;
    case "Delete":
    case "Backspace":
      editor.deleteKeys();
      return true;
    case "Escape":
      if (!selection.key.value && !selection.range.value) return false;
      selection.selectKey();
      return true;
    default:
      return false;
  }
}
