import { signal } from "@preact/signals";
import type { JSX } from "preact";
import type { VenueAsset } from "#contract/api/venue-schemas.ts";
import { useWhyNot } from "#session/controls/allowed.tsx";
import { perSession, type Session, useSession } from "#session/session.ts";
import { type ChosenFile, nameOf, pickedFiles } from "#ui/files/chosen-files.ts";
import { FileButton } from "#ui/files/file-button.tsx";
import { canPack, pack } from "#ui/files/pack.ts";
import { upload } from "#ui/files/upload.ts";
import { Refusal } from "#ui/forms/command.tsx";
import { commonStrings } from "#ui/language/common-strings.ts";
import { Alert } from "#ui/widgets/alert.tsx";
import { Button } from "#ui/widgets/button.tsx";
import { Progress } from "#ui/widgets/progress.tsx";
import { placing, rowKeys } from "./changes.ts";
import { panelStateOf } from "./panel-state.ts";
import { strings } from "./strings.ts";

type Kind = VenueAsset["kind"];

const ACCEPTS: Partial<Record<Kind, string>> = {
  image: "image/png,image/jpeg,image/webp",
  heightMap: "image/png",
  map: ".pmtiles,.mbtiles,.tif,.tiff",
  tileset: ".zip,.3tz",
};

// Kept outside the panel, so that closing it neither cancels the upload nor loses its error.
const uploadOf = perSession(() => ({
  sending: signal<{ name: string; share: number; cancel: AbortController } | undefined>(),
  failure: signal<{ name: string; reason: JSX.Element } | undefined>(),
}));

/** Uploads the chosen files, and adds them to the scenery. */
export function UploadButton({
  kind,
  label,
  isFolder,
  use,
}: {
  kind: Kind;
  label: string;
  isFolder?: boolean;
  /** What to do with the asset, if not what is usual for its kind. */
  use?: (asset: VenueAsset) => Promise<void>;
}): JSX.Element {
  const session = useSession();
  const whyNot = useWhyNot("addAsset");
  return (
    <FileButton
      label={label}
      hint={whyNot}
      accept={ACCEPTS[kind]}
      takes={isFolder ? "folder" : ACCEPTS[kind] ? "file" : "files"}
      disabled={!!whyNot || !!uploadOf(session).sending.value}
      onPick={(files) => void sendAsset(session, kind, pickedFiles(files), use)}
    />
  );
}

export function UploadProgress(): JSX.Element | null {
  const { sending, failure } = uploadOf(useSession());
  const text = strings();
  if (sending.value) {
    const { name, share, cancel } = sending.value;
    const label = (share < 1 ? text.sending : text.checking)(name);
    return <Progress progress={share < 1 ? share : null} cancel={cancel} label={label} />;
  }
  if (!failure.value) return null;
  return (
    <div class="job">
      <span>{failure.value.name}</span>
      <Button label={commonStrings().close} onClick={() => (failure.value = undefined)} />
      {failure.value.reason}
    </div>
  );
}

export async function sendAsset(
  session: Session,
  kind: Kind,
  files: ChosenFile[],
  use = (asset: VenueAsset) => putOnStage(session, asset),
): Promise<void> {
  const { link } = session;
  const { sending, failure } = uploadOf(session);
  const panel = panelStateOf(session);
  const name = nameOf(files.toSorted((a, b) => Number(isModel(b)) - Number(isModel(a))));
  const cancel = new AbortController();
  const report = (share: number): void => {
    sending.value = { name, share, cancel };
  };
  failure.value = undefined;
  report(0);
  try {
    if (!canPack(files)) {
      failure.value = { name, reason: <Alert text={strings().tooMany} /> };
      return;
    }
    const file = await pack(files, cancel.signal, () => {});
    const url = link.stage.addAssetUrl({ kind, filename: name });
    const asset = await upload<VenueAsset>(url, file, cancel.signal, report);
    await panel.catchUp();
    await use(asset);
    if (kind === "model") panel.openRow.value = rowKeys("models", link.venue.peek()?.models ?? []).at(-1);
  } catch (error) {
    if (!cancel.signal.aborted) failure.value = { name, reason: <Refusal error={error} /> };
  } finally {
    sending.value = undefined;
  }
}

/** The server fills in a map's settings from its file. */
export async function putOnStage(session: Session, { kind, ...asset }: VenueAsset): Promise<void> {
  const panel = panelStateOf(session);
  if (kind !== "map") return panel.change((venue) => placing(venue, { ...asset, kind }));
  const listed = session.link.venue.peek()?.maps.find(({ assetId }) => assetId === asset.id);
  panel.openRow.value = (listed ?? (await session.link.stage.addMap({ body: { assetId: asset.id } }))).id;
  await panel.catchUp();
}

function isModel({ path }: ChosenFile): boolean {
  return /\.(gltf|glb)$/i.test(path);
}
