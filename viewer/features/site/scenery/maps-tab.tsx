import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { VenueMap } from "#contract/api/map-schemas.ts";
import { Allowed } from "#session/controls/allowed.tsx";
import { usePoll, valueIn } from "#session/link/use-poll.ts";
import { perSession, useSession } from "#session/session.ts";
import { pickedFiles } from "#ui/files/chosen-files.ts";
import { Choice } from "#ui/forms/choice.tsx";
import { Refusal, useCommand } from "#ui/forms/command.tsx";
import { Actions, Fields, Form } from "#ui/forms/form.tsx";
import { Unsaved } from "#ui/forms/unsaved.tsx";
import { asNumber, useForm } from "#ui/forms/use-form.ts";
import { CancellableTask } from "#ui/state/cancellable-task.ts";
import { Progress } from "#ui/widgets/progress.tsx";
import { AssetNotes } from "./asset-notes.tsx";
import { mapStrings } from "./map-strings.ts";
import { panelStateOf } from "./panel-state.ts";
import { RemoveButton, Row } from "./row.tsx";
import { sendAsset, UploadButton } from "./upload.tsx";

const MAP_FILE = /\.(pmtiles|mbtiles|tiff?)$/i;
const POLL_MS = 1000;

// Kept outside the panel, so that closing it neither cancels the work nor loses its error.
const offlineOf = perSession(() => new CancellableTask<{ map: VenueMap }>());

export function MapsTab(): JSX.Element {
  const maps = useSession().link.venue.value?.maps ?? [];
  const text = mapStrings();
  useDroppedMaps();
  return (
    <>
      {maps.length === 0 && <p class="hint">{text.empty}</p>}
      {maps.map((map) => (
        <MapRow key={map.id} map={map} />
      ))}
      <div class="chips">
        <UploadButton kind="map" label={text.upload} />
      </div>
      <Allowed needs="addMap">
        <AddressForm />
      </Allowed>
    </>
  );
}

/** Takes a dropped map before the page reads it as a show. */
function useDroppedMaps(): void {
  const session = useSession();
  useEffect(() => {
    const onDrop = async (event: DragEvent): Promise<void> => {
      const files = pickedFiles(event.dataTransfer?.files ?? []).filter(({ path }) => MAP_FILE.test(path));
      if (files.length > 0) event.preventDefault();
      for (const file of files) await sendAsset(session, "map", [file]);
    };
    addEventListener("drop", onDrop, true);
    return () => removeEventListener("drop", onDrop, true);
  }, [session]);
}

function AddressForm(): JSX.Element {
  const session = useSession();
  const panel = panelStateOf(session);
  const text = mapStrings();
  const form = useForm(
    { url: { label: text.address, example: "https://…/{z}/{x}/{y}.png" } },
    {
      async submit(body) {
        panel.openRow.value = (await session.link.stage.addMap({ body })).id;
        await panel.catchUp();
      },
    },
  );
  return (
    <Form class="field" submit={form.submit}>
      <Fields form={form} />
      <p class="hint">{text.addressHint}</p>
      <Actions form={form} label={text.add} look="raised" disabled={!form.isEdited} />
    </Form>
  );
}

function MapRow({ map }: { map: VenueMap }): JSX.Element {
  const { id, name, assetId, address } = map;
  const text = mapStrings();
  return (
    <Row
      rowKey={id}
      name={name}
      aside={address && <span class="hint">{assetId ? text.offline : text.online}</span>}
      notes={assetId && <AssetNotes assetId={assetId} />}
    >
      {!address && map.datum === "wgs84" && (
        <p class="hint">
          {text.middle} <b style={{ userSelect: "all", whiteSpace: "nowrap" }}>{middleOf(map.bounds)}</b>
        </p>
      )}
      <Allowed needs="patchVenue">
        <Settings map={map} />
        {address && <KeepOffline map={map} />}
        <RemoveButton
          name={name}
          consequence={text.removeConsequence}
          change={({ maps }) => ({ maps: maps.filter((one) => one.id !== id) })}
        />
      </Allowed>
    </Row>
  );
}

function middleOf({ west, south, east, north }: VenueMap["bounds"]): string {
  // A map across the 180th meridian ends at a smaller longitude than it starts.
  const longitude = (west + east + (east < west ? 360 : 0)) / 2;
  return `${((south + north) / 2).toFixed(6)}, ${(longitude > 180 ? longitude - 360 : longitude).toFixed(6)}`;
}

function Settings({ map }: { map: VenueMap }): JSX.Element {
  const session = useSession();
  const command = useCommand();
  const text = mapStrings();
  const change = (edit: Partial<VenueMap>): Promise<void> =>
    panelStateOf(session).change(({ maps }) => ({
      maps: maps.map((one) => (one.id === map.id ? { ...one, ...edit } : one)),
    }));
  const form = useForm(
    {
      attribution: { label: text.attribution, saved: map.attribution },
      maxZoom: { label: text.maxZoom, unit: "", saved: `${map.maxZoom}`, parse: asNumber(text.badNumber) },
    },
    { submit: (_, edited) => change(edited) },
  );
  // A GeoTIFF's bands say what it holds.
  const isStated = session.link.venue.value?.assets.find(({ id }) => id === map.assetId)?.map?.format === "geotiff";
  return (
    <Form class="field" submit={form.submit}>
      <Choice
        label={text.content}
        options={[null, "terrarium", "terrainRgb"] as const}
        value={map.heightEncoding}
        names={(encoding) => text.contents[encoding ?? "imagery"]}
        disabled={isStated}
        onChange={(heightEncoding) => command.run(() => change({ heightEncoding }))}
      />
      <Choice
        label={text.datum}
        options={["wgs84", "gcj02"] as const}
        value={map.datum}
        names={text.datums}
        onChange={(datum) => command.run(() => change({ datum }))}
      />
      <Refusal error={command.error} />
      <Fields form={form} names={map.address ? ["attribution", "maxZoom"] : ["attribution"]} />
      {form.isEdited && <Unsaved form={form} label={text.apply} />}
    </Form>
  );
}

function KeepOffline({ map }: { map: VenueMap }): JSX.Element {
  const session = useSession();
  const task = offlineOf(session);
  const [running, failure] = [task.running.value, task.failure.value];
  const text = mapStrings();
  const form = useForm(
    { radiusM: { label: text.radius, unit: "m", saved: "1000", parse: asNumber(text.badNumber) } },
    {
      keepsDraft: true,
      submit: (body) =>
        task.run({ map }, (signal) => session.link.stage.keepMapOffline({ params: { id: map.id }, body, signal })),
    },
  );
  if (running?.map.id === map.id) return <OfflineProgress {...running} />;
  return (
    <Form class="field" submit={form.submit}>
      <Fields form={form} />
      <p class="hint">{text.keepHint}</p>
      {failure?.map.id === map.id && <Refusal error={failure.error} />}
      <Actions form={form} label={text.keep} look="raised" disabled={!!running} />
    </Form>
  );
}

function OfflineProgress({ map, cancel }: { map: VenueMap; cancel: AbortController }): JSX.Element {
  const { link } = useSession();
  const jobs = valueIn(usePoll(link, map.id, POLL_MS, () => link.stage.getOfflineProgress()))?.jobs;
  const progress = jobs?.find(({ mapId }) => mapId === map.id)?.progress ?? null;
  return <Progress label={mapStrings().keeping(map.name)} progress={progress} cancel={cancel} />;
}
