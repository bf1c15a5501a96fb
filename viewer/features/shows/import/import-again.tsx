import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ImportOptions } from "#client/index.ts";
import { useScene } from "#scene/scene.ts";
import { useSession } from "#session/session.ts";
import { AutomaticChoice, EncodingChoice } from "#ui/forms/automatic-choice.tsx";
import { Actions, Fields, Form } from "#ui/forms/form.tsx";
import { asNumber, optional, useForm } from "#ui/forms/use-form.ts";
import { hasOwnJob } from "../jobs/own-job.ts";
import { importFiles, lastImportOf } from "./importer.ts";
import { strings } from "./strings.ts";

/** A form to import the last files again, with other options. */
export function ImportAgain(): JSX.Element | null {
  const session = useSession();
  const attempt = lastImportOf(session).value;
  if (!attempt || hasOwnJob(session)) return null;
  return (
    <details class="import-again">
      <summary>{strings().options}</summary>
      <OptionsForm used={attempt.options} />
    </details>
  );
}

/** The gateway checks ranges. */
function OptionsForm({ used }: { used: ImportOptions }): JSX.Element {
  const scene = useScene();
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
      submit(figures) {
        const attempt = lastImportOf(scene.session).peek();
        if (attempt) void importFiles(scene, { ...attempt, options: { ...choices, ...figures } });
      },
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
      <p class="hint">{text.againHint}</p>
      <Actions form={form} label={text.again} disabled={!form.values} />
    </Form>
  );
}
