import type { JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import type { Config, NetworkInterface } from "#client/index.ts";
import { useSession } from "#session/session.ts";
import { Select } from "#ui/forms/choice.tsx";
import { Refusal } from "#ui/forms/command.tsx";
import { TextInput } from "#ui/forms/text-field.tsx";
import { Alert } from "#ui/widgets/alert.tsx";
import { Button } from "#ui/widgets/button.tsx";
import { Icon } from "#ui/widgets/icon.tsx";
import { FlagNote } from "../flags/flag-note.tsx";
import { wordsOf } from "./field-words.ts";
import { type Cells, cellsOf, FIELDS, type FieldName, NotANumber } from "./fields.ts";
import { systemFormOf } from "./form.ts";
import { strings } from "./strings.ts";

const ALL_INTERFACES = "0.0.0.0";
/** A row with more wraps, so the first row's headings do not serve the rest. */
const MOST_CELLS_IN_LINE = 3;
const REMOVE_ICON = "M6 6l8 8M14 6l-8 8";

interface ControlProps {
  id: string;
  name: FieldName;
  cells: Cells;
  isInvalid: boolean;
  onEdit(cells: Cells): void;
}

/** One setting: its label, its control, and the reason if it was refused. */
export function FieldEditor({ name, saved }: { name: FieldName; saved: Config }): JSX.Element {
  const form = systemFormOf(useSession());
  const id = useId();
  const box = useRef<HTMLDivElement>(null);
  const edit = form.edits.value[name];
  const error = form.fault.value?.field === name ? form.fault.value.error : undefined;
  useLayoutEffect(() => {
    if (error || edit) box.current?.scrollIntoView({ block: "nearest" });
  }, [error, !edit]);
  const isWanted = form.wanted.value === name;
  useLayoutEffect(() => {
    if (!isWanted) return;
    box.current?.scrollIntoView({ block: "center" });
    box.current?.querySelector("input")?.focus();
    form.wanted.value = undefined;
  }, [isWanted, form]);
  const text = strings();
  const { label, hint, cells: cellNames } = wordsOf(name);
  const Control = cellNames ? Rows : Single;
  return (
    <div ref={box} class="system-field" data-rows={!!cellNames} data-name={name}>
      <span>
        {cellNames ? label : <label for={id}>{label}</label>}
        {edit && <small>{text.edited}</small>}
      </span>
      <Control
        id={id}
        name={name}
        cells={edit ?? cellsOf(name, saved)}
        isInvalid={!!error}
        onEdit={(cells) => form.edit(name, cells)}
      />
      {error instanceof NotANumber ? <Alert text={text.notANumber(error.text)} /> : <Refusal error={error} />}
      {hint && <p class="hint">{hint}</p>}
      <FlagNote flags={form.flagsOf(name)} />
    </div>
  );
}

function Single({ id, name, cells: [[cell]], isInvalid, onEdit }: ControlProps): JSX.Element {
  const form = systemFormOf(useSession());
  const { control, choices = [] } = FIELDS[name];
  const shared = { id, "aria-invalid": isInvalid };
  if (control === "switch") {
    return (
      <input
        {...shared}
        type="checkbox"
        checked={cell === "true"}
        onChange={(event) => onEdit([[`${event.currentTarget.checked}`]])}
      />
    );
  }
  const onInput = (typed: string): void => onEdit([[typed]]);
  if (control === "text") return <TextInput id={id} value={cell} isInvalid={isInvalid} onInput={onInput} />;
  const words = wordsOf(name).choices;
  const labels =
    name === "udpBind"
      ? addressLabels(form.interfaces.value)
      : new Map(choices.map((word) => [word, words?.[word] ?? word]));
  // A stored address may belong to an interface that has gone.
  if (!labels.has(cell)) labels.set(cell, cell);
  const names = (value: string): string => labels.get(value) ?? value;
  return <Select {...shared} options={[...labels.keys()]} names={names} value={cell} onChange={onInput} />;
}

function addressLabels(interfaces: NetworkInterface[]): Map<string, string> {
  const labels = new Map([[ALL_INTERFACES, strings().allInterfaces]]);
  for (const { name, address } of interfaces) if (!labels.has(address)) labels.set(address, `${address} (${name})`);
  return labels;
}

function Rows({ name, cells, isInvalid, onEdit }: ControlProps): JSX.Element {
  const text = strings();
  const { label, cells: cellNames = [] } = wordsOf(name);
  const isList = FIELDS[name].control === "list";
  return (
    <>
      {isList && (
        <Button
          label={text.add}
          class="raised"
          aria-label={text.addTo(label)}
          onClick={() => onEdit([...cells, cellNames.map(() => "")])}
        />
      )}
      {cells.map((row, rowIndex) => {
        const rowName = isList ? `${label} ${rowIndex + 1}` : label;
        return (
          <div key={rowIndex} class="cells">
            {row.map((cell, column) => (
              <label key={column}>
                {(rowIndex === 0 || row.length > MOST_CELLS_IN_LINE) && <span class="hint">{cellNames[column]}</span>}
                <TextInput
                  aria-label={`${rowName}: ${cellNames[column]}`}
                  isInvalid={isInvalid}
                  isSecret={column === FIELDS[name].secretColumn}
                  value={cell}
                  onInput={(typed) => onEdit(cells.with(rowIndex, row.with(column, typed)))}
                />
              </label>
            ))}
            {isList && (
              <button
                type="button"
                aria-label={text.remove(rowName)}
                onClick={() => onEdit(cells.toSpliced(rowIndex, 1))}
              >
                <Icon path={REMOVE_ICON} />
              </button>
            )}
          </div>
        );
      })}
    </>
  );
}
