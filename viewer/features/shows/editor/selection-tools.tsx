import type { JSX } from "preact";
import { SHOW_LIMITS } from "#contract/limits/show-limits.ts";
import { formatIdRanges, parseIdRanges } from "#core/drones/id-ranges.ts";
import { Allowed } from "#session/controls/allowed.tsx";
import { Select } from "#ui/forms/choice.tsx";
import { formatCount, numberFromText } from "#ui/language/quantities.ts";
import { Button } from "#ui/widgets/button.tsx";
import { textOfTime } from "./curve-units.ts";
import { EditField } from "./edit-field.tsx";
import type { EditorState } from "./editor-state.ts";
import { CURVE_SCOPES } from "./key-selection.ts";
import { droneIdsOf } from "./outline.ts";
import { strings } from "./strings.ts";

/** Which times, drones and curves are selected, as fields. */
export function SelectionTools({ editor }: { editor: EditorState }): JSX.Element {
  const { editing, selection } = editor;
  const range = selection.range.value;
  const text = strings();
  const commitBound = (bound: "startS" | "endS", typed: string): string | undefined => {
    const timeS = typed.trim() ? numberFromText(typed) : undefined;
    if (timeS !== undefined && !(timeS >= 0 && timeS <= SHOW_LIMITS.durationS))
      return text.badTime(SHOW_LIMITS.durationS);
    const bounds = { startS: range?.startS, endS: range?.endS, [bound]: timeS };
    // The other bound gives way, so that they can be typed in either order.
    editor.selectTimes((bounds.endS ?? Infinity) < (bounds.startS ?? 0) ? { [bound]: timeS } : bounds);
    return undefined;
  };
  const commitDrones = (typed: string): string | undefined => {
    const inShow = droneIdsOf(editing.tracks.value ?? []);
    try {
      const wanted = parseIdRanges(typed).filter((id) => inShow.has(id));
      if (wanted.length === 0) return text.noneInShow;
      selection.selectDrones(new Set(wanted));
      return undefined;
    } catch (error) {
      if (error instanceof RangeError) return text.badIds;
      throw error;
    }
  };
  return (
    <div class="editor-bar">
      {(["startS", "endS"] as const).map((bound) => (
        <EditField
          key={bound}
          editing={editing}
          name={bound}
          label={text.bounds[bound]}
          unit={text.seconds}
          value={range ? textOfTime(range[bound]) : ""}
          onCommit={(typed) => commitBound(bound, typed)}
        />
      ))}
      <EditField
        editing={editing}
        name="drones"
        label={text.drones}
        value={formatIdRanges(selection.droneIds.value)}
        onCommit={commitDrones}
      />
      <Button
        label={text.allDrones}
        aria-pressed={editing.tracks.value?.every(({ droneIds }) =>
          droneIds.every((id) => selection.droneIds.value.has(id)),
        )}
        onClick={() => selection.toggleDrones([...droneIdsOf(editing.tracks.value ?? [])])}
      />
      <Select
        aria-label={text.curveScope}
        title={text.curveScope}
        options={CURVE_SCOPES}
        names={text.curveScopes}
        value={selection.curveScope.value}
        onChange={(scope) => (selection.curveScope.value = scope)}
      />
      <span class="hint spacer" aria-live="polite">
        {summaryOf(editor)}
      </span>
      <Allowed needs="patchSection">
        <Button label={text.addKey} class="raised" onClick={() => editor.addKey()} />
      </Allowed>
    </div>
  );
}

function summaryOf({ editing, selection }: EditorState): string {
  const text = strings();
  const result = editing.result.value;
  if (result) return text.changed(text.keyCount(formatCount(result.keyCount)), formatCount(result.droneCount));
  if (!selection.range.value) return "";
  if (!selection.isWide.value) return text.selected(text.keyCount(formatCount(selection.keysInRange.value.length)));
  return editing.isSaving.value ? text.saving : text.selectedWidely(formatCount(selection.droneIds.value.size));
}
