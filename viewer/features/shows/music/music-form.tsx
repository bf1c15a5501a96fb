import type { JSX } from "preact";
import type { ShowSummary } from "#client/index.ts";
import { CommandButton } from "#session/controls/command-button.tsx";
import { useSession } from "#session/session.ts";
import { showStrings } from "#session/shows/strings.ts";
import { FileButton } from "#ui/files/file-button.tsx";
import { Actions, Fields, Form } from "#ui/forms/form.tsx";
import { asNumber, useForm } from "#ui/forms/use-form.ts";
import { commonStrings } from "#ui/language/common-strings.ts";
import { formatBytes } from "#ui/language/quantities.ts";
import { Button } from "#ui/widgets/button.tsx";
import { strings } from "./strings.ts";

export function MusicForm({ show: { id, audio }, onClose }: { show: ShowSummary; onClose(): void }): JSX.Element {
  const { stage } = useSession().link;
  const text = strings();
  const form = useForm(
    { offsetS: { label: text.offset, example: "0", saved: `${audio?.offsetS ?? 0}`, parse: asNumber(text.badOffset) } },
    { validatesEarly: true, submit: ({ offsetS }) => !!audio && stage.patchShow(id, { audioOffsetS: offsetS }) },
  );
  const { values, command } = form;
  return (
    <Form class="part" submit={form.submit}>
      <p>{audio ? `${audio.filename} · ${formatBytes(audio.sizeBytes)}` : text.none}</p>
      <div class="chips">
        <FileButton
          label={audio ? text.replace : text.choose}
          accept="audio/*"
          disabled={!values || command.isRunning}
          onPick={([file]) => command.run(() => stage.setAudio(id, file, { filename: file.name, ...values }))}
        />
        {audio && (
          <CommandButton
            label={text.remove}
            look="raised"
            confirm={{ question: text.removeQuestion(audio.filename), consequence: showStrings().deleteConsequence }}
            run={() => stage.deleteAudio(id)}
          />
        )}
      </div>
      <Fields form={form} />
      <p class="hint">{text.hint}</p>
      <Actions
        form={form}
        label={commonStrings().save}
        disabled={!audio || !values || values.offsetS === audio.offsetS}
      >
        <Button label={commonStrings().close} onClick={onClose} />
      </Actions>
    </Form>
  );
}
