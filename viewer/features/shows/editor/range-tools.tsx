import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { KeyOperation } from "#contract/api/editing-schemas.ts";
import { INTERPOLATIONS, KEY_SCALES, SHOW_LIMITS } from "#contract/limits/show-limits.ts";
import { Select } from "#ui/forms/choice.tsx";
import { Form } from "#ui/forms/form.tsx";
import { TextInput } from "#ui/forms/text-field.tsx";
import { formatCount, numberFromText, tidy } from "#ui/language/quantities.ts";
import { Button } from "#ui/widgets/button.tsx";
import { Confirm } from "#ui/widgets/confirm.tsx";
import { textOfTime, UNITS } from "./curve-units.ts";
import { FieldError } from "./edit-field.tsx";
import type { EditorState } from "./editor-state.ts";
import { strings } from "./strings.ts";

/** `neutral` is what an empty field means. All but the times need the range to be of one curve. */
const FIELDS = {
  moveS: { neutral: 0, unit: "time" },
  moveValue: { neutral: 0, unit: "value" },
  scaleTime: { neutral: 1, unit: "factor", ...KEY_SCALES.time },
  scaleValue: { neutral: 1, unit: "factor", ...KEY_SCALES.value },
  aboutValue: { neutral: 0, unit: "value" },
  blendS: { neutral: 0, unit: "time", least: 0, most: SHOW_LIMITS.durationS },
} as const;
type FieldName = keyof typeof FIELDS;

const MODES = {
  move: ["moveS", "moveValue", "blendS"],
  scale: ["scaleTime", "scaleValue", "aboutValue", "blendS"],
} as const;
const SHAPES = ["none", ...INTERPOLATIONS, "flat", "automatic"] as const;

/** Moves, scales, reshapes or deletes the keys of the selected range. The plot previews what is typed. */
export function RangeTools({ editor }: { editor: EditorState }): JSX.Element {
  const { selection } = editor;
  const [mode, setMode] = useState<keyof typeof MODES>("move");
  const [texts, setTexts] = useState<Partial<Record<FieldName, string>>>({ blendS: `${editor.blendS.peek() || ""}` });
  const [complaint, setComplaint] = useState<string | undefined>();
  const unit = UNITS[selection.curve.value];
  const text = strings();
  const hasValues = selection.curveScope.value === "shown";
  const names: FieldName[] = MODES[mode].filter((name) => hasValues || name === "moveS" || name === "scaleTime");

  const read = (name: FieldName): number => {
    const field: { neutral: number; unit: string; least?: number; most?: number } = FIELDS[name];
    const typed = texts[name]?.trim() ? numberFromText(texts[name]) : field.neutral;
    if (typed < (field.least ?? -Infinity) || typed > (field.most ?? Infinity)) return NaN;
    return field.unit === "value" ? tidy(typed * unit.storedPerShown) : typed;
  };
  const wrong = names.find((name) => Number.isNaN(read(name)));
  const changes = names.some(
    (name) => name !== "blendS" && name !== "aboutValue" && read(name) !== FIELDS[name].neutral,
  );
  const operation: KeyOperation | undefined =
    changes && !wrong ? Object.fromEntries(names.map((name) => [name, read(name)])) : undefined;
  useLayoutEffect(() => {
    editor.blendS.value = read("blendS") || 0;
    editor.draft.value = operation;
    setComplaint(undefined);
    return () => (editor.draft.value = undefined);
  }, [texts, mode, unit, hasValues]);

  const submit = (): void => {
    if (!operation) setComplaint(wrong ? complaintAbout(wrong) : text.nothingTyped);
    else if (!editor.apply(operation)) setTexts({ blendS: texts.blendS ?? "" });
  };
  const symbols = { time: text.seconds, value: unit.symbol, factor: "×" };
  return (
    <>
      <Form class="edit-field range-form" submit={submit}>
        <Select
          aria-label={text.mode}
          options={["move", "scale"] as const}
          names={text.modes}
          value={mode}
          onChange={setMode}
        />
        {names.map((name) => (
          <label key={name} class="edit-field" title={text.operationHints[name]}>
            {text.operationFields[name]}
            <TextInput
              aria-label={text.operationFields[name]}
              value={texts[name] ?? ""}
              example={`${FIELDS[name].neutral}`}
              isInvalid={!!complaint && name === wrong}
              onInput={(typed) => setTexts((others) => ({ ...others, [name]: typed }))}
            />
            {symbols[FIELDS[name].unit]}
          </label>
        ))}
        <button type="submit" class="raised">
          {text.apply}
        </button>
        <FieldError text={complaint} />
      </Form>
      <span class="spacer" />
      <Select<(typeof SHAPES)[number]>
        aria-label={text.shape}
        options={SHAPES}
        names={{ ...text.shapes, ...text.interpolations }}
        value="none"
        onChange={(shape) => {
          if (shape === "flat" || shape === "automatic") editor.apply({ slopes: shape });
          else if (shape !== "none") editor.apply({ interpolation: shape });
          // Renders again, which puts the menu back on its title.
          setTexts({ ...texts });
        }}
      />
      <Button label={text.deleteKeys} onClick={() => editor.deleteKeys()} />
      {editor.isAskingToDelete.value && <DeleteQuestion editor={editor} />}
    </>
  );
}

function complaintAbout(name: FieldName): string {
  const field = FIELDS[name];
  return "least" in field ? strings().badNumber(field.least, field.most) : strings().badValue;
}

function DeleteQuestion({ editor }: { editor: EditorState }): JSX.Element {
  const { range, droneIds, curves } = editor.selection;
  const { startS = 0, endS = 0 } = range.value ?? {};
  const text = strings();
  // Hold the revision, so that the answer applies to the show that the user saw.
  useLayoutEffect(() => editor.editing.hold(), [editor]);
  return (
    <Confirm
      question={text.deleteKeysQuestion(formatCount(droneIds.value.size), textOfTime(startS), textOfTime(endS))}
      consequence={text.deleteKeysConsequence(curves.value.map((curve) => text.curves[curve]))}
      action={text.deleteKeys}
      onAnswer={(isConfirmed) => {
        if (isConfirmed) editor.apply({ delete: true });
        editor.isAskingToDelete.value = false;
      }}
    />
  );
}
