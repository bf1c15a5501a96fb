import { VOLUME_COLORS, VOLUME_NAMES } from "#contract/limits/permit-inputs.ts";
import { describeMessage } from "#contract/messages/catalog.ts";
import { StageProjection } from "#core/geo/stage-projection.ts";
import { KML_END, kmlAreaStyle, kmlPoint, kmlPolygon, kmlStart, kmlText } from "#formats/files/kml-writer.ts";
import type { Polygon } from "#model/fences/polygons.ts";
import { ringOf } from "../earth-polygons.ts";
import type { Drawing } from "./contents.ts";
import { PACK_STRINGS } from "./strings.ts";

/** None is one of the volumes' three. */
export const AREA_COLORS = { keepIn: "#1d5bb8", keepOut: "#a020c0", audience: "#00a8c8" };

/** The volumes, fences and audience areas, for Google Earth or an authority's portal. */
export function volumesKml({ name, language, anchor, volumes, fences, audienceAreas }: Drawing): string {
  const strings = PACK_STRINGS[language];
  const stage = new StageProjection(anchor);
  const { inputs, place, findings, notes } = volumes;
  const heightsM = {
    flightGeography: inputs.heightM,
    contingencyVolume: volumes.contingencyTopM,
    groundRiskBuffer: undefined,
  };
  const area = (title: string, pointsCm: Polygon, color: string, isFilled: boolean): string =>
    placemark(title, kmlAreaStyle(color, isFilled) + kmlPolygon(ringOf(pointsCm, stage)));
  const remarks = [...findings, ...notes].map((message) => describeMessage(message, language));
  return [
    kmlStart(name),
    // A description is shown as HTML, and a remark may hold the name of an area.
    kmlText("description", [volumes.edition, strings.advice, ...remarks].join("\n").replaceAll("<", "&lt;")),
    ...VOLUME_NAMES.map((volume) =>
      placemark(
        strings[volume],
        kmlAreaStyle(VOLUME_COLORS[volume], true) + kmlPolygon(volumes[volume].coordinates[0], heightsM[volume]),
      ),
    ),
    area(strings.geofence, volumes.fence.pointsCm, AREA_COLORS.keepIn, false),
    ...fences.map(({ name, kind, pointsCm }) =>
      area(`${strings[kind]} ${name}`.trim(), pointsCm, AREA_COLORS[kind], kind === "keepOut"),
    ),
    ...audienceAreas.map(({ name, pointsCm }) =>
      area(`${strings.audience} ${name}`.trim(), pointsCm, AREA_COLORS.audience, true),
    ),
    placemark(strings.origin, kmlPoint({ latitude: place.latitude, longitude: place.longitude })),
    inputs.pilot ? placemark(strings.pilot, kmlPoint(inputs.pilot)) : "",
    KML_END,
  ].join("");
}

function placemark(name: string, content: string): string {
  return `<Placemark>${kmlText("name", name)}${content}</Placemark>\n`;
}
