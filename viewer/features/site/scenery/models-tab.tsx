import type { JSX } from "preact";
import type { VenueModel } from "#contract/api/venue-schemas.ts";
import { useSession } from "#session/session.ts";
import { AssetNotes } from "./asset-notes.tsx";
import { rowKeys } from "./changes.ts";
import { NumbersForm } from "./numbers-form.tsx";
import { panelStateOf } from "./panel-state.ts";
import { PickButton } from "./pick-button.tsx";
import { centimetresOf, metresOf, RemoveButton, Row } from "./row.tsx";
import { strings } from "./strings.ts";
import { UploadButton } from "./upload.tsx";

export function ModelsTab(): JSX.Element {
  const models = useSession().link.venue.value?.models ?? [];
  const text = strings();
  return (
    <>
      <div class="chips">
        <UploadButton kind="model" label={text.addModel} />
        <UploadButton kind="model" label={text.addFolder} isFolder />
      </div>
      {models.length === 0 ? (
        <p class="hint">{text.noModels}</p>
      ) : (
        <div>
          {rowKeys("models", models).map((key, index) => (
            <ModelRow key={key} rowKey={key} model={models[index]} index={index} />
          ))}
        </div>
      )}
    </>
  );
}

function ModelRow({ rowKey, model, index }: { rowKey: string; model: VenueModel; index: number }): JSX.Element {
  const panel = panelStateOf(useSession());
  const text = strings();
  const set = (fields: Partial<VenueModel>): Promise<void> =>
    panel.change(({ models }) => ({ models: models.with(index, { ...model, ...fields }) }));
  return (
    <Row rowKey={rowKey} name={model.name} notes={<AssetNotes assetId={model.assetId} />}>
      <NumbersForm
        formKey={rowKey}
        name={model.name}
        numbers={{ ...metresOf(model.positionCm), bearing: model.bearingDeg, scale: model.scale }}
        apply={(typed, name) =>
          set({ name, positionCm: centimetresOf(typed), bearingDeg: typed.bearing, scale: typed.scale })
        }
      >
        <PickButton label={text.moveByClick} onPicked={(positionCm) => set({ positionCm })} />
        <RemoveButton
          name={model.name}
          consequence={text.fileStays}
          change={({ models }) => ({ models: models.toSpliced(index, 1) })}
        />
      </NumbersForm>
      <p class="hint">{text.modelAxes}</p>
    </Row>
  );
}
