import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useScene } from "#scene/scene.ts";
import { Allowed } from "#session/controls/allowed.tsx";
import { CommandButton } from "#session/controls/command-button.tsx";
import { keptDraft } from "#session/controls/kept-draft.ts";
import { useSession } from "#session/session.ts";
import { Fields, Form } from "#ui/forms/form.tsx";
import { Unsaved } from "#ui/forms/unsaved.tsx";
import { asNumber, useForm } from "#ui/forms/use-form.ts";
import { formatBytes, formatMetres } from "#ui/language/quantities.ts";
import { Alert } from "#ui/widgets/alert.tsx";
import { Notes } from "#ui/widgets/notes.tsx";
import { strings } from "../tiles/strings.ts";
import { tilesOf } from "../tiles/tiles-state.ts";
import { TilesetLoading } from "../tiles/tileset-loading.tsx";
import { AnchorHereButton, RetryButton, TilesetWhereabouts } from "../tiles/tileset-status.tsx";
import { panelStateOf } from "./panel-state.ts";
import { UploadButton } from "./upload.tsx";

export function TilesTab(): JSX.Element {
  const scene = useScene();
  const { name, asset, complaint, place } = tilesOf(scene);
  const text = strings();
  // One that is only replaced stays among the venue's files.
  const remove = async (): Promise<void> => {
    const assetId = asset.value?.id;
    await panelStateOf(scene.session).change(() => ({ tileset: null }));
    if (assetId) await scene.session.link.stage.deleteAsset(assetId);
  };
  return (
    <div class="field tileset">
      {name.value ? (
        <p>
          <b>{name.value}</b> {asset.value && <span class="hint">{formatBytes(asset.value.sizeBytes)}</span>}
        </p>
      ) : (
        <p class="hint">{text.empty}</p>
      )}
      <TilesetLoading />
      <Alert look="hint warning" text={complaint.value} />
      <Notes notes={asset.value?.notes} />
      <TilesetWhereabouts />
      <div class="chips">
        <RetryButton />
        {place.value && <AnchorHereButton place={place.value} />}
        <UploadButton kind="tileset" label={name.value ? text.replace : text.upload} />
        {name.value && (
          <CommandButton
            label={text.remove}
            look="raised"
            needs="patchVenue"
            confirm={{ question: text.removeQuestion(name.value), consequence: text.removeConsequence }}
            run={remove}
          />
        )}
      </div>
      <Allowed needs="patchVenue">
        <Settings />
      </Allowed>
    </div>
  );
}

/** An uploaded tileset is removed, which asks first, before an address can take its place. */
function Settings(): JSX.Element {
  const session = useSession();
  const tileset = session.link.venue.value?.tileset;
  const text = strings();
  const form = useForm(
    {
      url: {
        label: text.address,
        example: "https://…/tileset.json",
        saved: tileset?.url ?? "",
        parse: (url: string) => url.trim(),
      },
      geoidOffsetM: {
        label: text.geoidOffset,
        unit: "m",
        example: "EGM96",
        saved: tileset?.egm96OffsetM === undefined ? `${tileset?.geoidOffsetM ?? ""}` : "",
        parse: (typed: string) => (typed.trim() ? asNumber(text.badNumber)(typed) : null),
      },
      errorPx: { label: text.error, unit: "px", saved: `${tileset?.errorPx ?? 0}`, parse: asNumber(text.badNumber) },
    },
    {
      draft: keptDraft(session, `tileset ${tileset?.assetId ?? ""}`),
      validatesEarly: true,
      submit: (_, edited) =>
        panelStateOf(session).change((venue) => ({
          tileset: { ...venue.tileset, ...("geoidOffsetM" in edited && { egm96OffsetM: undefined }), ...edited },
        })),
    },
  );
  return (
    <Form class="field" submit={form.submit}>
      {!tileset?.assetId && <Fields form={form} names={["url"]} isInline />}
      {tileset && (
        <>
          <Fields form={form} names={["geoidOffsetM"]} isInline />
          <p class="hint">
            {text.geoidHint} <GeoidAtAnchor />
          </p>
          <Fields form={form} names={["errorPx"]} isInline />
          <p class="hint">{text.errorHint}</p>
        </>
      )}
      {form.isEdited && <Unsaved form={form} label={text.apply} />}
    </Form>
  );
}

function GeoidAtAnchor(): JSX.Element | null {
  const { stage, status } = useSession().link;
  const { isSet, latitude = 0, longitude = 0 } = status.value?.anchor ?? {};
  const [offsetM, setOffsetM] = useState<number>();
  useEffect(() => {
    const asking = new AbortController();
    setOffsetM(undefined);
    const ask = () => stage.getGeoid({ query: { latitude, longitude }, signal: asking.signal });
    // It is only a hint, so a failure leaves it out.
    if (isSet)
      ask().then(
        ({ geoidOffsetM }) => setOffsetM(geoidOffsetM),
        () => {},
      );
    return () => asking.abort();
  }, [isSet, latitude, longitude]);
  return offsetM === undefined ? null : <span>{strings().geoidAtAnchor(formatMetres(100 * offsetM, 2))}</span>;
}
