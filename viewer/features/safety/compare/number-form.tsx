import type { JSX } from "preact";
import { InlineForm } from "#ui/forms/form.tsx";
import { asNumber, useForm } from "#ui/forms/use-form.ts";
import { strings } from "./strings.ts";

interface Props {
  label: string;
  value: number;
  save(value: number): Promise<unknown>;
}

/** One number that the system holds. It follows the system's until something is typed. */
export function NumberForm({ label, value, save }: Props): JSX.Element {
  const text = strings();
  const form = useForm(
    { typed: { label, saved: `${Number(value.toFixed(3))}`, parse: asNumber(text.badNumber) } },
    { submit: ({ typed }) => save(typed) },
  );
  return <InlineForm form={form} label={text.set} disabled={!form.isEdited} />;
}
