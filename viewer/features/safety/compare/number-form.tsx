import type { JSX } from "preact";
import { keptDraft } from "#session/controls/kept-draft.ts";
import { useSession } from "#session/session.ts";
import { InlineForm } from "#ui/forms/form.tsx";
import { asNumber, useForm } from "#ui/forms/use-form.ts";
import { strings } from "./strings.ts";

interface Props {
  /** What was typed is kept under this name. */
  name: string;
  label: string;
  value: number;
  save(value: number): Promise<unknown>;
}

/** One number that the system holds. It follows the system's until something is typed. */
export function NumberForm({ name, label, value, save }: Props): JSX.Element {
  const text = strings();
  const form = useForm(
    { typed: { label, saved: `${Number(value.toFixed(3))}`, parse: asNumber(text.badNumber) } },
    { draft: keptDraft(useSession(), name), submit: ({ typed }) => save(typed) },
  );
  return (
    <div class="compare-number">
      <InlineForm form={form} label={text.set} disabled={!form.isEdited} />
    </div>
  );
}
