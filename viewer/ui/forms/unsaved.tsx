import "./unsaved.css";
import type { JSX } from "preact";
import { commonStrings } from "../language/common-strings.ts";
import { defineStrings } from "../language/strings.ts";
import { Alert } from "../widgets/alert.tsx";
import { Button } from "../widgets/button.tsx";
import { Refusal } from "./command.tsx";
import { Submit } from "./form.tsx";
import type { FormState } from "./use-form.ts";

const strings = defineStrings(
  { unsaved: "Not saved yet", discard: "Discard" },
  { unsaved: "尚未保存", discard: "放弃" },
);

/** The end of an edited form whose fields are inline: its first error, and its buttons. A short panel keeps it in sight. */
export function Unsaved({ form, label }: { form: Omit<FormState, "values">; label?: string }): JSX.Element {
  return (
    <div class="field unsaved">
      <Alert text={Object.values(form.errors)[0]} />
      <Refusal error={form.command.error} />
      <div class="actions">
        <span class="hint">{strings().unsaved}</span>
        <Button label={strings().discard} class="raised" onClick={form.reset} />
        <Submit form={form} label={label ?? commonStrings().save} />
      </div>
    </div>
  );
}
