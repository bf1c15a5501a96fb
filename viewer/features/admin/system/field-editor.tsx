import type { JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import type { Config, NetworkInterface } from "#client/index.ts";
import { useSession } from "#session/session.ts";
import { Refusal } from "#ui/forms/command.tsx";
import { Icon } from "#ui/widgets/icon.tsx";
import { type Cells, cellsOf, FIELDS, type FieldName, NotANumber } from "./fields.ts";
import { systemFormOf } from "./form.ts";
import { strings } from "./strings.ts";

const ALL_INTERFACES = "0.0.0.0";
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
    if (error) box.current?.scrollIntoView({ block: "nearest" });
  }, [error]);
  const text = strings();
  const { label, hint, cells: cellNames } = text.fields[name];
  const Control = cellNames ? Rows : Single;
  return (
    <div ref={box} class="system-field" data-rows={!!cellNames}>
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
      {error instanceof NotANumber ? (
        <p class="error" role="alert">
          {text.notANumber(error.text)}
        </p>
      ) : (
        <Refusal error={error} />
      )}
      {hint && <p class="hint">{hint}</p>}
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
  if (control === "text") {
    return (
      <input
        {...shared}
        type="text"
        autocomplete="off"
        value={cell}
        onInput={(event) => onEdit([[event.currentTarget.value]])}
      />
    );
  }
  const words = strings().fields[name].choices;
  const labels =
    name === "udpBind"
      ? addressLabels(form.interfaces.value)
      : new Map(choices.map((word) => [word, words?.[word] ?? word]));
  // A stored address may belong to an interface that has gone.
  if (!labels.has(cell)) labels.set(cell, cell);
  return (
    <select {...shared} value={cell} onChange={(event) => onEdit([[event.currentTarget.value]])}>
      {[...labels].map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
}

function addressLabels(interfaces: NetworkInterface[]): Map<string, string> {
  const labels = new Map([[ALL_INTERFACES, strings().allInterfaces]]);
  for (const { name, address } of interfaces) if (!labels.has(address)) labels.set(address, `${address} (${name})`);
  return labels;
}

function Rows({ name, cells, isInvalid, onEdit }: ControlProps): JSX.Element {
  const text = strings();
  const { label, cells: cellNames = [] } = text.fields[name];
  const isList = FIELDS[name].control === "list";
  return (
    <>
      {isList && (
        <button
          type="button"
          class="raised"
          aria-label={text.addTo(label)}
          onClick={() => onEdit([...cells, cellNames.map(() => "")])}
        >
          {text.add}
        </button>
      )}
      {cells.map((row, rowIndex) => {
        const rowName = isList ? `${label} ${rowIndex + 1}` : label;
        return (
          <div key={rowIndex} class="cells">
            {row.map((cell, column) => (
              <label key={column}>
                {rowIndex === 0 && <span class="hint">{cellNames[column]}</span>}
                <input
                  type="text"
                  autocomplete="off"
                  aria-label={`${rowName}: ${cellNames[column]}`}
                  aria-invalid={isInvalid}
                  value={cell}
                  onInput={(event) => onEdit(cells.with(rowIndex, row.with(column, event.currentTarget.value)))}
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
