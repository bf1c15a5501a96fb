import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { Allowed } from "#session/controls/allowed.tsx";
import { useSession } from "#session/session.ts";
import { Refusal, useCommand } from "#ui/forms/command.tsx";
import { NumberRow } from "#ui/forms/number-row.tsx";
import { TextField } from "#ui/forms/text-field.tsx";
import { numberFromText } from "#ui/language/quantities.ts";
import { panelStateOf } from "./panel-state.ts";
import { strings } from "./strings.ts";

const UNITS = { north: "m", east: "m", up: "m", bearing: "°", scale: "×", width: "m", low: "m", high: "m" };
const PLAIN = new Intl.NumberFormat("en-US", { useGrouping: false, maximumFractionDigits: 6, signDisplay: "negative" });

interface Props<Field extends keyof typeof UNITS> {
  formKey: string;
  /** Without one, the form has no such field. */
  name?: string;
  numbers: Record<Field, number>;
  apply(numbers: Record<Field, number>, name: string): Promise<void>;
  /** Further buttons. */
  children?: ComponentChildren;
}

/** A form for one object's position. Enter applies it. */
export function NumbersForm<Field extends keyof typeof UNITS>(props: Props<Field>): JSX.Element {
  const { formKey, numbers, apply, children } = props;
  const panel = panelStateOf(useSession());
  const command = useCommand();
  const [wasTried, setTried] = useState(false);
  const text = strings();
  const draft = panel.drafts.value[formKey];
  const name = draft?.name ?? props.name;
  const fields = Object.keys(numbers) as Field[];
  const typed = { ...numbers };
  for (const field of fields) if (draft?.[field] !== undefined) typed[field] = numberFromText(draft[field]);
  const badField = fields.find((field) => Number.isNaN(typed[field]));
  const isNameless = name?.trim() === "";

  const type = (field: string) => (value: string) => panel.setDraft(formKey, { ...draft, [field]: value });
  const revert = (): void => {
    panel.setDraft(formKey, undefined);
    setTried(false);
    command.dismiss();
  };
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    setTried(true);
    if (!badField && !isNameless) command.run(() => apply(typed, name?.trim() ?? "").then(revert));
  };
  return (
    <Allowed needs="patchVenue">
      <form class="placement" onSubmit={onSubmit}>
        {name !== undefined && (
          <TextField
            label={text.name}
            example=""
            value={name}
            complaint={wasTried && isNameless && text.noName}
            onInput={type("name")}
          />
        )}
        {fields.map((field) => (
          <NumberRow
            key={field}
            label={text.fields[field]}
            unit={UNITS[field]}
            text={draft?.[field] ?? PLAIN.format(numbers[field])}
            isInvalid={wasTried && Number.isNaN(typed[field])}
            onInput={type(field)}
          />
        ))}
        {wasTried && badField && (
          <p class="error" role="alert">
            {text.notNumber(text.fields[badField])}
          </p>
        )}
        <Refusal error={command.error} />
        {draft && (
          <div class="actions">
            <button type="button" onClick={revert}>
              {text.revert}
            </button>
            <button type="submit" class="primary" aria-busy={command.isRunning}>
              {text.apply}
            </button>
          </div>
        )}
      </form>
      <div class="chips">{children}</div>
    </Allowed>
  );
}
