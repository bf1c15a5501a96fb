import { FileButton } from "../shell/file-button.tsx";
import "./swarm-mesh.css";
import type { JSX } from "preact";
import { ApiError } from "#client/index.ts";
import { Allowed, WhyNot } from "../people/allowed.tsx";
import { SWARM_SHAPES } from "../settings/settings.ts";
import { CommandButton, Refusal, useCommand } from "../shell/command.tsx";
import { useStation } from "../station.ts";
import { strings } from "./strings.ts";

export function ShapeChoice(): JSX.Element {
  const { settings } = useStation();
  const { swarmShape } = settings.current.value;
  const text = strings();
  return (
    <div class="shape-choice">
      <label class="setting">
        {text.shape}
        <select
          value={swarmShape}
          onChange={(event) => settings.change({ swarmShape: SWARM_SHAPES[event.currentTarget.selectedIndex] })}
        >
          {SWARM_SHAPES.map((shape) => (
            <option key={shape} value={shape}>
              {text.shapes[shape]}
            </option>
          ))}
        </select>
      </label>
      {swarmShape === "model" && <ModelFile />}
    </div>
  );
}

function ModelFile(): JSX.Element {
  const { stage, venue } = useStation().link;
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
    <Allowed needs="settings">
      <p class="hint">{model ? text.shared(model.filename) : text.noModel}</p>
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
      <WhyNot needs="settings" />
    </Allowed>
  );
}

/** The same file may also stand in the venue as a model. */
function unlessStillUsed(error: unknown): void {
  if (!(error instanceof ApiError && error.status === 409)) throw error;
}
