import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ImportOptions } from "#client/index.ts";
import { useScene } from "#scene/scene.ts";
import { useSession } from "#session/session.ts";
import { nameOf } from "#ui/files/chosen-files.ts";
import { AutomaticChoice, EncodingChoice } from "#ui/forms/automatic-choice.tsx";
import { TextField } from "#ui/forms/text-field.tsx";
import { numberFromText } from "#ui/language/quantities.ts";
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
      {obstacle.value && (
        <p class="warning" role="alert">
          {obstacle.value()}
        </p>
      )}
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
  const [typed, setTyped] = useState({ firstId: `${used.firstId ?? ""}`, frameRateHz: `${used.frameRateHz ?? ""}` });
  const [firstId, frameRateHz] = [typed.firstId, typed.frameRateHz].map((figure) =>
    figure.trim() ? numberFromText(figure) : undefined,
  );
  const text = strings();
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    const attempt = importStateOf(scene.session).lastAttempt.peek();
    if (attempt) void importFiles(scene, { ...attempt, options: { ...choices, firstId, frameRateHz } });
  };
  return (
    <form class="part" onSubmit={onSubmit}>
      <div class="field-row">
        <TextField
          label={text.firstId}
          example={text.automatic}
          value={typed.firstId}
          complaint={Number.isNaN(firstId) && text.badNumber}
          onInput={(value) => setTyped({ ...typed, firstId: value })}
        />
        <TextField
          label={text.frameRate}
          example={text.automatic}
          value={typed.frameRateHz}
          complaint={Number.isNaN(frameRateHz) && text.badNumber}
          onInput={(value) => setTyped({ ...typed, frameRateHz: value })}
        />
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
      <div class="actions">
        <button type="submit" class="primary" disabled={Number.isNaN(firstId) || Number.isNaN(frameRateHz)}>
          {text.again}
        </button>
      </div>
    </form>
  );
}
