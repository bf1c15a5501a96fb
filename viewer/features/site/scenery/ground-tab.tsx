import type { JSX } from "preact";
import type { Terrain } from "#contract/api/venue-schemas.ts";
import { useScene } from "#scene/scene.ts";
import type { GroundRect } from "#scene/scenery/ground-rect.ts";
import { CommandButton } from "#session/controls/command-button.tsx";
import { useSession } from "#session/session.ts";
import { formatMetres } from "#ui/language/quantities.ts";
import { AssetNotes } from "./asset-notes.tsx";
import { NumbersForm } from "./numbers-form.tsx";
import { panelStateOf } from "./panel-state.ts";
import { RemoveButton } from "./row.tsx";
import { strings } from "./strings.ts";
import { TerrainSource } from "./terrain-source.tsx";
import { UploadButton } from "./upload.tsx";

/** With a larger offset, drones on the ground at the origin would look buried or floating. */
const LEVEL_WITHIN_M = 0.25;

type RectNumbers = Record<"north" | "east" | "width" | "bearing", number>;

export function GroundTab(): JSX.Element {
  const session = useSession();
  const { groundImage, terrain } = session.link.venue.value ?? {};
  const panel = panelStateOf(session);
  const text = strings();
  return (
    <>
      <section class="part" aria-label={text.image}>
        <h3>{text.image}</h3>
        {groundImage ? (
          <>
            <Filename assetId={groundImage.assetId} />
            <NumbersForm
              formKey="groundImage"
              numbers={numbersOf(groundImage)}
              apply={(typed) => panel.change(() => ({ groundImage: { ...groundImage, ...rectOf(typed) } }))}
            >
              <UploadButton kind="image" label={text.replace} />
              <Remove part="groundImage" assetId={groundImage.assetId} />
            </NumbersForm>
          </>
        ) : (
          <Invitation hint={text.noImage} kind="image" label={text.addImage} />
        )}
      </section>
      <section class="part" aria-label={text.terrain}>
        <h3>{text.terrain}</h3>
        {terrain ? (
          <TerrainForm terrain={terrain} />
        ) : (
          <Invitation hint={text.noTerrain} kind="heightMap" label={text.addTerrain} />
        )}
        <TerrainSource />
      </section>
    </>
  );
}

function TerrainForm({ terrain }: { terrain: Terrain }): JSX.Element {
  const { session, scenery } = useScene();
  const offsetM = scenery.terrainAtOriginM.value ?? 0;
  const text = strings();
  const set = (fields: Partial<Terrain>): Promise<void> =>
    panelStateOf(session).change(() => ({ terrain: { ...terrain, ...fields } }));
  const levelled = (heightM: number): number => Math.round(100 * (heightM - offsetM)) / 100;
  return (
    <>
      <Filename assetId={terrain.assetId} />
      {terrain.hasTrueHeights && <p class="hint">{text.trueHeights}</p>}
      {Math.abs(offsetM) > LEVEL_WITHIN_M && (
        <div class="chips">
          <p class="hint">{text.offLevel(formatMetres(100 * offsetM, 1))}</p>
          <CommandButton
            look="raised"
            label={text.level}
            needs="patchVenue"
            run={() => set({ lowM: levelled(terrain.lowM), highM: levelled(terrain.highM) })}
          />
          {terrain.hasTrueHeights && <CorrectAnchor offsetM={offsetM} />}
        </div>
      )}
      <NumbersForm
        formKey="terrain"
        numbers={{ ...numbersOf(terrain), low: terrain.lowM, high: terrain.highM }}
        apply={(typed) => set({ ...rectOf(typed), lowM: typed.low, highM: typed.high })}
      >
        <UploadButton kind="heightMap" label={text.replace} />
        <Remove part="terrain" assetId={terrain.assetId} />
      </NumbersForm>
    </>
  );
}

function CorrectAnchor({ offsetM }: { offsetM: number }): JSX.Element | null {
  const { stage, status } = useSession().link;
  const anchor = status.value?.anchor;
  if (!anchor?.isSet) return null;
  const { latitude, longitude } = anchor;
  const altitudeM = Number((anchor.altitudeM + offsetM).toFixed(2));
  const label = strings().correctAnchor(formatMetres(100 * altitudeM, 1));
  return (
    <CommandButton
      look="raised"
      label={label}
      needs="setAnchor"
      run={() => stage.setAnchor({ latitude, longitude, altitudeM })}
    />
  );
}

function Invitation({ hint, kind, label }: { hint: string; kind: "image" | "heightMap"; label: string }): JSX.Element {
  return (
    <>
      <p class="hint">{hint}</p>
      <div class="chips">
        <UploadButton kind={kind} label={label} />
      </div>
    </>
  );
}

function Filename({ assetId }: { assetId: string }): JSX.Element {
  return (
    <>
      <p class="hint">{useScene().scenery.assetOf(assetId)?.filename}</p>
      <AssetNotes assetId={assetId} />
    </>
  );
}

function Remove({ part, assetId }: { part: "groundImage" | "terrain"; assetId: string }): JSX.Element {
  const name = useScene().scenery.assetOf(assetId)?.filename ?? assetId;
  return <RemoveButton name={name} consequence={strings().fileStays} change={() => ({ [part]: null })} />;
}

function numbersOf({ centreCm, widthM, bearingDeg }: GroundRect): RectNumbers {
  return { width: widthM, north: centreCm.x / 100, east: centreCm.y / 100, bearing: bearingDeg };
}

function rectOf({ north, east, width, bearing }: RectNumbers): GroundRect {
  return { centreCm: { x: 100 * north, y: 100 * east }, widthM: width, bearingDeg: bearing };
}
