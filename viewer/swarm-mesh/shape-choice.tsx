import "./swarm-mesh.css";
import type { JSX, TargetedEvent } from "preact";
import { useRef } from "preact/hooks";
import { ApiError } from "../../client/index.ts";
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
  const picker = useRef<HTMLInputElement>(null);
  const command = useCommand();
  const model = venue.value?.assets.find(({ id }) => id === venue.value?.droneModelId);
  const text = strings();
  const adopt = async (droneModelId: string | null): Promise<void> => {
    await stage.patchVenue({ droneModelId });
    if (model && model.id !== droneModelId) await stage.deleteAsset(model.id).catch(unlessStillUsed);
  };
  const onChange = ({ currentTarget: input }: TargetedEvent<HTMLInputElement>): void => {
    const file = input.files?.[0];
    if (file) command.run(async () => adopt((await stage.addAsset(file, { kind: "model", filename: file.name })).id));
    input.value = "";
  };
  return (
    <Allowed needs="settings">
      <p class="hint">{model ? text.shared(model.filename) : text.noModel}</p>
      <div class="chips">
        <button type="button" class="raised" aria-busy={command.isRunning} onClick={() => picker.current?.click()}>
          {model ? text.replace : text.upload}
        </button>
        <input ref={picker} type="file" accept=".glb,.gltf,.zip" aria-label={text.upload} hidden onChange={onChange} />
        {model && (
          <CommandButton
            label={text.remove}
            look="raised"
            confirm={{ question: text.removeQuestion(model.filename), consequence: text.removeConsequence }}
            run={() => adopt(null)}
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
