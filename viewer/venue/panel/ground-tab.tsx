import type { JSX } from "preact";
import type { Terrain } from "#contract/api/venue-schemas.ts";
import { formatMetres } from "../../language/quantities.ts";
import { CommandButton } from "../../shell/command.tsx";
import { useStation } from "../../station.ts";
import type { Sheet } from "../sheet.ts";
import { strings } from "../strings.ts";
import { venueOf } from "../venue-state.ts";
import { deskOf } from "./desk.ts";
import { NumbersForm } from "./numbers-form.tsx";
import { UploadButton } from "./upload.tsx";

/** Further from level than this, drones that stand at the origin would be seen to be buried or afloat. */
const LEVEL_WITHIN_M = 0.25;

type SheetNumbers = Record<"north" | "east" | "width" | "bearing", number>;

export function GroundTab(): JSX.Element {
  const station = useStation();
  const { groundImage, terrain } = station.link.venue.value ?? {};
  const desk = deskOf(station);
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
              apply={(typed) => desk.change(() => ({ groundImage: { ...groundImage, ...sheetOf(typed) } }))}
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
      </section>
    </>
  );
}

function TerrainForm({ terrain }: { terrain: Terrain }): JSX.Element {
  const station = useStation();
  const offsetM = venueOf(station).terrainAtOriginM.value ?? 0;
  const text = strings();
  const set = (fields: Partial<Terrain>): Promise<void> =>
    deskOf(station).change(() => ({ terrain: { ...terrain, ...fields } }));
  const levelled = (heightM: number): number => Math.round(100 * (heightM - offsetM)) / 100;
  return (
    <>
      <Filename assetId={terrain.assetId} />
      {Math.abs(offsetM) > LEVEL_WITHIN_M && (
        <div class="chips">
          <p class="hint">{text.offLevel(formatMetres(100 * offsetM, 1))}</p>
          <CommandButton
            look="raised"
            label={text.level}
            needs="settings"
            run={() => set({ lowM: levelled(terrain.lowM), highM: levelled(terrain.highM) })}
          />
        </div>
      )}
      <NumbersForm
        formKey="terrain"
        numbers={{ ...numbersOf(terrain), low: terrain.lowM, high: terrain.highM }}
        apply={(typed) => set({ ...sheetOf(typed), lowM: typed.low, highM: typed.high })}
      >
        <UploadButton kind="heightMap" label={text.replace} />
        <Remove part="terrain" assetId={terrain.assetId} />
      </NumbersForm>
    </>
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
  return <p class="hint">{venueOf(useStation()).assetOf(assetId)?.filename}</p>;
}

function Remove({ part, assetId }: { part: "groundImage" | "terrain"; assetId: string }): JSX.Element {
  const station = useStation();
  const text = strings();
  const question = text.removeQuestion(venueOf(station).assetOf(assetId)?.filename ?? assetId);
  return (
    <CommandButton
      look="raised"
      label={text.remove}
      confirm={{ question, consequence: text.fileStays }}
      run={() => deskOf(station).change(() => ({ [part]: null }))}
    />
  );
}

function numbersOf({ centreCm, widthM, bearingDeg }: Sheet): SheetNumbers {
  return { width: widthM, north: centreCm.x / 100, east: centreCm.y / 100, bearing: bearingDeg };
}

function sheetOf({ north, east, width, bearing }: SheetNumbers): Sheet {
  return { centreCm: { x: 100 * north, y: 100 * east }, widthM: width, bearingDeg: bearing };
}
