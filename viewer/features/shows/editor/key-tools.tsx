import type { JSX } from "preact";
import type { Key } from "#contract/api/editing-schemas.ts";
import { CURVES, INTERPOLATIONS } from "#contract/limits/show-limits.ts";
import { Allowed } from "#session/controls/allowed.tsx";
import { Select } from "#ui/forms/choice.tsx";
import { numberFromText, tidy } from "#ui/language/quantities.ts";
import { Button } from "#ui/widgets/button.tsx";
import { textOfValue, UNITS } from "./curve-units.ts";
import { EditField } from "./edit-field.tsx";
import type { EditorState } from "./editor-state.ts";
import { keyAt } from "./key-change.ts";
import { strings } from "./strings.ts";

export function CurveChooser({ editor }: { editor: EditorState }): JSX.Element {
  const curves = editor.editing.section.value?.curves;
  return (
    <fieldset class="curve-chooser" aria-label={strings().curve}>
      {CURVES.map((curve) => (
        <button
          key={curve}
          type="button"
          aria-pressed={curve === editor.curve.value}
          data-has-keys={!!curves?.[curve]?.length}
          onClick={() => {
            editor.curve.value = curve;
            editor.keyTimeS.value = undefined;
          }}
        >
          {strings().curves[curve]}
        </button>
      ))}
    </fieldset>
  );
}

export function KeyTools({ editor }: { editor: EditorState }): JSX.Element {
  const key = editor.key.value;
  const text = strings();
  return (
    <Allowed needs="patchSection">
      <Button label={text.addKey} class="raised" onClick={() => editor.addKey()} />
      {key ? <KeyFields editor={editor} chosen={key} /> : <span class="hint">{text.noKeyChosen}</span>}
    </Allowed>
  );
}

function KeyFields({ editor, chosen }: { editor: EditorState; chosen: Key }): JSX.Element {
  const { editing } = editor;
  const unit = UNITS[editor.curve.value];
  const text = strings();
  const commitTime = (typed: string): string | undefined => {
    const timeS = numberFromText(typed);
    if (!(timeS >= 0)) return text.badTime;
    if (timeS !== chosen.timeS && keyAt(editor.keys.value, timeS)) return text.timeTaken;
    editor.replaceKey(chosen, { timeS }, { field: "time" });
    return undefined;
  };
  const commitValue = (typed: string): string | undefined => {
    const value = tidy(numberFromText(typed) * unit.storedPerShown);
    if (!Number.isFinite(value)) return text.badValue;
    editor.replaceKey(chosen, { value }, { field: "value" });
    return undefined;
  };
  return (
    <>
      <EditField
        editing={editing}
        name="time"
        label={text.time}
        unit={text.seconds}
        value={`${chosen.timeS}`}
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
        onChange={(interpolation) => editor.replaceKey(chosen, { interpolation })}
      />
      <Button label={text.deleteKey} onClick={() => editor.deleteKey()} />
    </>
  );
}
