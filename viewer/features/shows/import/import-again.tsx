import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ImportOptions } from "#client/index.ts";
import { useScene } from "#scene/scene.ts";
import { useSession } from "#session/session.ts";
import { nameOf } from "#ui/files/chosen-files.ts";
import { AutomaticChoice, EncodingChoice } from "#ui/forms/automatic-choice.tsx";
import { Actions, Fields, Form } from "#ui/forms/form.tsx";
import { asNumber, optional, useForm } from "#ui/forms/use-form.ts";
import { Alert } from "#ui/widgets/alert.tsx";
import { hasOwnJob } from "../jobs/jobs.tsx";
import { importFiles, importStateOf } from "./importer.ts";
import { strings } from "./strings.ts";

/** Shows why the last files were not sent, and a form to import them again with other options. */
export function ImportAgain(): JSX.Element {
  const session = useSession();
  const { lastAttempt, obstacle } = importStateOf(session);
  const attempt = lastAttempt.value;
  return (
    <>
      {obstacle.value && <Alert look="warning" text={obstacle.value()} />}
      {attempt && !hasOwnJob(session) && (
        <details class="import-again">
          <summary>{strings().optionsFor(nameOf(attempt.files))}</summary>
          <OptionsForm used={attempt.options} />
        </details>
      )}
    </>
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
        const attempt = importStateOf(scene.session).lastAttempt.peek();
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
