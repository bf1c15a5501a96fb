import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ImportOptions } from "#client/index.ts";
import { useScene } from "#scene/scene.ts";
import { AutomaticChoice, EncodingChoice } from "#ui/forms/automatic-choice.tsx";
import { Actions, Fields, Form } from "#ui/forms/form.tsx";
import { asNumber, optional, useForm } from "#ui/forms/use-form.ts";
import { hasOwnJob } from "../jobs/own-job.ts";
import { importFiles, lastImportOf } from "./importer.ts";
import { strings } from "./strings.ts";

/** A form to import the last files again, with other options. */
export function ImportAgain(): JSX.Element | null {
  const scene = useScene();
  const { session } = scene;
  const attempt = lastImportOf(session).value;
  if (!attempt || hasOwnJob(session)) return null;
  return (
    <details class="import-again">
      <summary>{strings().options}</summary>
      <OptionsForm
        used={attempt.options}
        label={strings().again}
        hint={strings().againHint}
        submit={(options) => void importFiles(scene, { ...attempt, options })}
      />
    </details>
  );
}

interface OptionsProps {
  used: ImportOptions;
  label: string;
  hint?: string;
  submit(options: ImportOptions): void;
}

/** The gateway checks ranges. */
export function OptionsForm({ used, label, hint, submit }: OptionsProps): JSX.Element {
  const [choices, setChoices] = useState(used);
  const text = strings();
  const figure = { example: text.automatic, parse: optional(asNumber(text.badNumber)) };
  const form = useForm(
    {
      firstId: { ...figure, label: text.firstId, saved: `${used.firstId ?? ""}` },
      frameRateHz: { ...figure, label: text.frameRate, saved: `${used.frameRateHz ?? ""}` },
    },
    {
      validatesEarly: true,
      keepsDraft: true,
      submit: (figures) => submit({ ...choices, ...figures }),
    },
  );
  return (
    <Form class="part" submit={form.submit}>
      <div class="field-row">
        <Fields form={form} />
      </div>
      <div class="field-row">
        <AutomaticChoice
          {...text.timeUnit}
          value={choices.timeUnit}
          onChange={(timeUnit) => setChoices({ ...choices, timeUnit })}
        />
        <AutomaticChoice
          {...text.lengthUnit}
          value={choices.lengthUnit}
          onChange={(lengthUnit) => setChoices({ ...choices, lengthUnit })}
        />
      </div>
      <AutomaticChoice
        {...text.vvizFrames}
        value={choices.vvizFrames}
        onChange={(vvizFrames) => setChoices({ ...choices, vvizFrames })}
      />
      <EncodingChoice value={choices.encoding} onChange={(encoding) => setChoices({ ...choices, encoding })} />
      {hint && <p class="hint">{hint}</p>}
      <Actions form={form} label={label} disabled={!form.values} />
    </Form>
  );
}
