import "./shape-choice.css";
import type { JSX } from "preact";
import { ApiError } from "#client/index.ts";
import { Allowed, WhyNot } from "#session/controls/allowed.tsx";
import { CommandButton } from "#session/controls/command-button.tsx";
import { useSession } from "#session/session.ts";
import { SWARM_SHAPES } from "#session/settings/settings.ts";
import { FileButton } from "#ui/files/file-button.tsx";
import { Choice } from "#ui/forms/choice.tsx";
import { Refusal, useCommand } from "#ui/forms/command.tsx";
import { Notes } from "#ui/widgets/notes.tsx";
import { strings } from "./strings.ts";

export function ShapeChoice(): JSX.Element {
  const { settings } = useSession();
  const { swarmShape } = settings.current.value;
  const text = strings();
  return (
    <div class="shape-choice">
      <Choice
        look="setting"
        label={text.shape}
        options={SWARM_SHAPES}
        names={text.shapes}
        value={swarmShape}
        onChange={(shape) => settings.change({ swarmShape: shape })}
      />
      {swarmShape === "model" && <ModelFile />}
    </div>
  );
}

function ModelFile(): JSX.Element {
  const { stage, venue } = useSession().link;
  const command = useCommand();
  const model = venue.value?.assets.find(({ id }) => id === venue.value?.droneModelId);
  const text = strings();
  const remove = async (assetId: string): Promise<void> => {
    await stage.patchVenue({ droneModelId: null });
    await stage.deleteAsset(assetId).catch(unlessStillUsed);
  };
  const upload = ([file]: File[]): void =>
    command.run(async () => {
      const { id } = await stage.addAsset(file, { kind: "model", filename: file.name });
      await stage.patchVenue({ droneModelId: id });
    });
  return (
    <Allowed needs="addAsset">
      <p class="hint">{model ? text.shared(model.filename) : text.noModel}</p>
      <Notes notes={model?.notes} />
      <div class="chips">
        <FileButton
          label={model ? text.replace : text.upload}
          accept=".glb,.gltf,.zip"
          isBusy={command.isRunning}
          onPick={upload}
        />
        {model && (
          <CommandButton
            label={text.remove}
            look="raised"
            confirm={{ question: text.removeQuestion(model.filename), consequence: text.removeConsequence }}
            run={() => remove(model.id)}
          />
        )}
      </div>
      <Refusal error={command.error} />
      <WhyNot needs="addAsset" />
    </Allowed>
  );
}

/** The same file may also be used as a scenery model. */
function unlessStillUsed(error: unknown): void {
  if (!(error instanceof ApiError && error.status === 409)) throw error;
}
