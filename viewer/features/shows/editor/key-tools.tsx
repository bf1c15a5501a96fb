import type { JSX } from "preact";
import type { Key, KeyOperation } from "#contract/api/editing-schemas.ts";
import { CURVES, INTERPOLATIONS, SHOW_LIMITS } from "#contract/limits/show-limits.ts";
import { editKeys } from "#model/curves/edit-keys.ts";
import { applyChange, indexFrom, keyAt } from "#model/curves/key-change.ts";
import { CURVE_LIMITS } from "#model/curves/limits.ts";
import { Select } from "#ui/forms/choice.tsx";
import { messageText } from "#ui/language/messages.ts";
import { numberFromText, tidy } from "#ui/language/quantities.ts";
import { Button } from "#ui/widgets/button.tsx";
import { textOfTime, textOfValue, UNITS } from "./curve-units.ts";
import { EditField } from "./edit-field.tsx";
import { type EditorState, rangeOfKey } from "./editor-state.ts";
import { slopesOf, withSlope } from "./slopes.ts";
import { strings } from "./strings.ts";

export function CurveChooser({ editor }: { editor: EditorState }): JSX.Element {
  const curves = editor.editing.section.value?.curves;
  return (
    <fieldset class="curve-chooser" aria-label={strings().curve}>
      {CURVES.map((curve) => (
        <button
          key={curve}
          type="button"
          aria-pressed={curve === editor.selection.curve.value}
          data-has-keys={!!curves?.[curve]?.length}
          onClick={() => editor.selection.showCurve(curve)}
        >
          {strings().curves[curve]}
        </button>
      ))}
    </fieldset>
  );
}

interface Props {
  editor: EditorState;
  chosen: Key;
}

/** The fields of one key. */
export function KeyTools({ editor, chosen }: Props): JSX.Element {
  const { editing, selection } = editor;
  const unit = UNITS[selection.curve.value];
  const text = strings();
  const apply = (operation: KeyOperation, field: string): string | undefined => {
    const refusal = editor.apply(operation, field);
    return refusal && messageText(refusal);
  };
  const commitTime = (typed: string): string | undefined => {
    const keys = selection.keys.value;
    const timeS = numberFromText(typed);
    if (!(timeS >= 0 && timeS <= SHOW_LIMITS.durationS)) return text.badTime(SHOW_LIMITS.durationS);
    if (timeS !== chosen.timeS && keyAt(keys, timeS)) return text.timeTaken;
    const passed = indexFrom(keys, timeS) - indexFrom(keys, chosen.timeS);
    if (passed === 0 || passed === 1) return apply({ moveS: timeS - chosen.timeS }, "time");
    // Its slopes were those of the segments that it leaves.
    const { inSlope: _, outSlope: __, ...moved } = { ...chosen, timeS };
    const others = editKeys(selection.curve.value, keys, rangeOfKey(chosen.timeS), { delete: true });
    const changed = applyChange(others, { before: [], after: [moved] });
    if (editor.changeCurve(keys, changed, { field: "time" })) selection.selectKey(timeS);
    return undefined;
  };
  const commitValue = (typed: string): string | undefined => {
    const value = tidy(numberFromText(typed) * unit.storedPerShown);
    return Number.isFinite(value) ? apply({ moveValue: value - chosen.value }, "value") : text.badValue;
  };
  return (
    <>
      <EditField
        editing={editing}
        name="time"
        label={text.time}
        unit={text.seconds}
        value={textOfTime(chosen.timeS)}
        onCommit={commitTime}
      />
      <EditField
        editing={editing}
        name="value"
        label={text.value}
        unit={unit.symbol}
        value={textOfValue(unit, chosen.value)}
        onCommit={commitValue}
      />
      <Select
        aria-label={text.interpolation}
        title={text.interpolation}
        options={INTERPOLATIONS}
        names={text.interpolations}
        value={chosen.interpolation ?? "linear"}
        onChange={(interpolation) => editor.apply({ interpolation })}
      />
      <SlopeFields editor={editor} chosen={chosen} />
      <span class="spacer" />
      <Button label={text.deleteKey} onClick={() => editor.deleteKeys()} />
    </>
  );
}

/** An empty field is an automatic slope. */
function SlopeFields({ editor, chosen }: Props): JSX.Element | null {
  const { curve, keys } = editor.selection;
  const unit = UNITS[curve.value];
  const slopes = slopesOf(curve.value, keys.value, chosen);
  const text = strings();
  if (slopes.length === 0) return null;
  return (
    <>
      {slopes.map(({ side, slope, isGiven }) => (
        <EditField
          key={side}
          editing={editor.editing}
          name={side}
          label={text.sides[side]}
          unit={text.perSecond(unit.symbol)}
          value={isGiven ? textOfValue(unit, slope) : ""}
          example={text.automaticSlope(Number((slope / unit.storedPerShown).toFixed(2)))}
          onCommit={(typed) => {
            const wanted = typed.trim() ? tidy(numberFromText(typed) * unit.storedPerShown) : undefined;
            if (wanted !== undefined && !(Math.abs(wanted) <= CURVE_LIMITS.slope)) return text.badSlope;
            editor.changeCurve(keys.value, withSlope(keys.value, chosen, [side], wanted), { field: side });
            return undefined;
          }}
        />
      ))}
      <Button label={text.flat} title={text.shapes.flat} onClick={() => editor.apply({ slopes: "flat" })} />
      <Button
        label={text.automatic}
        title={text.shapes.automatic}
        disabled={!slopes.some(({ isGiven }) => isGiven)}
        onClick={() => editor.apply({ slopes: "automatic" })}
      />
    </>
  );
}
