import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ShowSummary } from "#client/index.ts";
import { SHOW_LIMITS } from "#contract/limits/show-limits.ts";
import { Refusal } from "#ui/forms/command.tsx";
import { Form, Submit } from "#ui/forms/form.tsx";
import { TextInput } from "#ui/forms/text-field.tsx";
import { type FieldSpec, type FormState, useForm } from "#ui/forms/use-form.ts";
import { commonStrings } from "#ui/language/common-strings.ts";
import { Button } from "#ui/widgets/button.tsx";
import { strings } from "./strings.ts";

interface Props {
  /** The show that holds the name. */
  show: ShowSummary;
  name: string;
  /** `seen` is the show as it was when the form opened or was last refused. Its revision detects concurrent changes. */
  save(name: string, seen: ShowSummary): Promise<unknown>;
  onClose(): void;
}

export function RenameForm({ show, name, save, onClose }: Props): JSX.Element {
  const [opened] = useState({ show, name });
  const element = useRef<HTMLInputElement>(null);
  const label = strings().name;
  const form: FormState<{ name: FieldSpec }> = useForm<{ name: FieldSpec }>(
    { name: { label, saved: opened.name } },
    { submit: (typed) => save(typed.name, form.wasTried ? show : opened.show).then(onClose) },
  );
  useLayoutEffect(() => element.current?.select(), []);
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== "Escape" || event.isComposing) return;
    event.preventDefault();
    onClose();
  };
  return (
    <Form class="rename-form" submit={form.submit}>
      <TextInput
        ref={element}
        required
        maxLength={SHOW_LIMITS.nameLength}
        aria-label={label}
        value={form.texts.name}
        onInput={(name) => form.edit({ name })}
        onKeyDown={onKeyDown}
      />
      <Submit form={form} label={commonStrings().save} look="raised" />
      <Button label={commonStrings().cancel} onClick={onClose} />
      <Refusal error={form.command.error} />
    </Form>
  );
}
