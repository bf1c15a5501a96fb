import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ShowSummary } from "#client/index.ts";
import { CommandButton } from "#session/controls/command-button.tsx";
import { useSession } from "#session/session.ts";
import { showStrings } from "#session/shows/strings.ts";
import { FileButton } from "#ui/files/file-button.tsx";
import { Refusal, useCommand } from "#ui/forms/command.tsx";
import { TextField } from "#ui/forms/text-field.tsx";
import { commonStrings } from "#ui/language/common-strings.ts";
import { formatBytes, numberFromText } from "#ui/language/quantities.ts";
import { strings } from "./strings.ts";

export function MusicForm({ show: { id, audio }, onClose }: { show: ShowSummary; onClose(): void }): JSX.Element {
  const { stage } = useSession().link;
  const [typed, setTyped] = useState<string>();
  const command = useCommand();
  const offsetS = typed === undefined ? (audio?.offsetS ?? 0) : numberFromText(typed);
  const isWrong = Number.isNaN(offsetS);
  const text = strings();
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    if (audio) command.run(() => stage.patchShow(id, { audioOffsetS: offsetS }).then(() => setTyped(undefined)));
  };
  return (
    <form class="part" onSubmit={onSubmit}>
      <p>{audio ? `${audio.filename} · ${formatBytes(audio.sizeBytes)}` : text.none}</p>
      <div class="chips">
        <FileButton
          label={audio ? text.replace : text.choose}
          accept="audio/*"
          disabled={isWrong || command.isRunning}
          onPick={([file]) => command.run(() => stage.setAudio(id, file, { filename: file.name, offsetS }))}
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
      <TextField
        label={text.offset}
        example="0"
        value={typed ?? `${offsetS}`}
        complaint={isWrong && text.badOffset}
        onInput={setTyped}
      />
      <p class="hint">{text.hint}</p>
      <div class="actions">
        <button type="button" onClick={onClose}>
          {commonStrings().close}
        </button>
        <button type="submit" class="primary" disabled={!audio || isWrong || offsetS === audio.offsetS}>
          {commonStrings().save}
        </button>
      </div>
      <Refusal error={command.error} />
    </form>
  );
}
