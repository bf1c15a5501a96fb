import { describeIssue, quote } from "#contract/api/describe-issue.ts";
import type { FenceFile, FenceFileOptions, KindAnswer, KindQuestion } from "#contract/api/fence-file-schemas.ts";
import { FENCE_LIMITS, fence as fenceSchema } from "#contract/api/limit-schemas.ts";
import type { Fence } from "#contract/limits/safety-limits.ts";
import { asCoded } from "#contract/messages/uncoded.ts";
import { warningFields } from "#contract/messages/warnings.ts";
import { type GeoPoint, StageProjection } from "#core/geo/stage-projection.ts";
import { someOf } from "#core/text/some-of.ts";
import { Outline } from "#model/fences/outline.ts";
import { decodingOf } from "../files/entry-text.ts";
import { foreignFile } from "../files/foreign-files.ts";
import { ImportError } from "../files/import-error.ts";
import { GEOJSON_MEMORY_BYTES } from "../files/map-text.ts";
import { parseJsonFile } from "../json/parse-json.ts";
import { isPlan, listedZones, planZones } from "./autopilot-zones.ts";
import { geoJsonFeatures, kmlFeatures, type Position, unpackedMapText } from "./map-features.ts";
import { mapZones } from "./map-zones.ts";
import { areaM2, distanceCm, fencesOf, pointOn } from "./place-zone.ts";
import type { UnusedShape, Zone, ZoneFile } from "./zone.ts";

/** A polygon that comes no nearer to the anchor than this is of another site. */
const NEAR_KM = 50;
const FARTHEST_KM = 100;
const CM_PER_KM = 100_000;
const PARTS_KEPT = { count: 10, characters: 120 };

/** A file whose polygons do not all give their kind. */
export class UnknownKinds extends ImportError {
  readonly question: KindQuestion;

  constructor(entry: string, polygons: KindQuestion["polygons"]) {
    const names = polygons.map(({ name, number }) => (name ? quote(name) : `#${number}`)).join(", ");
    super(
      { entry },
      `It does not say clearly whether drones must stay in or out of these polygons: ${names}. ` +
        'Name each like "Flight area" or "No-fly zone", or give keepIn or keepOut as kind (--fence-kind in the command).',
    );
    this.question = { code: "fenceKindUnknown", polygons };
  }
}

interface LocatedZone {
  zone: Zone;
  /** Among the file's zones, from 1. */
  number: number;
  /** From the anchor, and negative if it holds the anchor. */
  awayCm: number;
}

/** Reads the fences of a map or of a ground station's file, and places them by the anchor. Throws an `ImportError`. */
export async function readFenceFile(
  bytes: Uint8Array,
  anchor: GeoPoint,
  options: FenceFileOptions = {},
): Promise<FenceFile> {
  const { filename: entry = "The file" } = options;
  const stage = new StageProjection(anchor);
  const warnings = new Set<string>();
  const warn = (text: string): void => void warnings.add(text);
  const text = await unpackedMapText(
    bytes,
    entry,
    decodingOf(options.encoding, ({ detail }) => warn(detail)),
  );
  const file = zonesIn(text, entry, foreignFile(bytes, [entry], options.encoding)?.detail);
  file.warnings.forEach(warn);

  const near: LocatedZone[] = [];
  const far: LocatedZone[] = [];
  for (const [index, zone] of file.zones.entries()) {
    const awayCm = distanceCm(zone, stage);
    if (zone.kind === "unrestricted") warn("Zones that the file marks as having no restriction are left out.");
    else (awayCm <= NEAR_KM * CM_PER_KM ? near : far).push({ zone, number: index + 1, awayCm });
  }
  if (near.length === 0) throw new ImportError({ entry }, whyNothing(file, far[0]?.zone, stage));
  const tooMany = new ImportError({ entry }, `It has over ${FENCE_LIMITS.fences} fences. Keep those near the show.`);
  if (near.length > FENCE_LIMITS.fences) throw tooMany;

  const kinds = kindsOf(near, file.zones.length === 1, stage, { ...options, filename: entry }, warn);
  const fences = near.flatMap(({ zone, number }, index) => {
    const kind = kinds[index];
    const placed = kind === "leaveOut" ? [] : fencesOf(zone, kind, stage, warn);
    for (const fence of placed) checkFence(fence, number, entry);
    return placed;
  });
  if (fences.length > FENCE_LIMITS.fences) throw tooMany;
  if (fences.length === 0) throw new ImportError({ entry }, "Every polygon was left out. Keep at least one.");

  const unusedShapes = file.unusedShapes
    .filter((shape) => isWorthReporting(shape, fences, stage))
    .map(({ source }) => source);
  if (unusedShapes.length > 0)
    warn("Open lines, zones without a radius and other shapes that make no fence are left out.");
  if (far.length > 0) warn(`Polygons over ${NEAR_KM} km from the anchor are left out (${far.length}).`);
  const keepIns = fences.filter(({ kind }) => kind === "keepIn");
  // Beside another keep-in, a far one would only give drones more room. Alone, it allows them none here.
  const lost = far.filter(({ zone }) => keepIns.length === 0 && (knownKind(zone) ?? options.kind) !== "keepOut");
  for (const { zone, number, awayCm } of lost) {
    unusedShapes.push(
      [zone.name ? quote(zone.name) : `#${number}`, `(${Math.round(awayCm / CM_PER_KM)}`, "km)"].join(" "),
    );
  }
  if (file.isOfAutopilot && overlap(keepIns)) {
    unusedShapes.push(["inclusion", "×", keepIns.length].join(" "));
    warn("Its keep-ins overlap. Here a drone may be in any of them, but an autopilot may want it in all.");
  }
  return {
    fences: fences.map((fence, index) => withNotUnderstood(fence, index === 0 ? unusedShapes : [], warn)),
    ...warningFields([...warnings].map(asCoded)),
  };
}

/** The formats are told apart by content. `foreign` says what the file is, should it be none of them. */
function zonesIn(text: string, entry: string, foreign: string | undefined): ZoneFile {
  const remedy = "Give a GeoJSON, KML or KMZ file, or a ground station's .plan, .fen, .poly or waypoint list.";
  if (text === "") throw new ImportError({ entry }, `It is empty. ${remedy}`);
  if (text.startsWith("<")) return mapZones(kmlFeatures(text, entry));
  if (/^[[{]/.test(text)) {
    const json = parseJsonFile(text, entry, GEOJSON_MEMORY_BYTES);
    return isPlan(json) ? planZones(json, entry) : mapZones(geoJsonFeatures(json, entry));
  }
  const listed = listedZones(text, entry);
  if (listed) return listed;
  throw new ImportError({ entry }, foreign ?? `It is not a map that can be read. ${remedy}`);
}

function knownKind({ kind }: Zone): Fence["kind"] | undefined {
  return kind === "keepIn" || kind === "keepOut" ? kind : undefined;
}

/** Throws `UnknownKinds` rather than guess, since a no-fly zone that is taken for a keep-in lets drones into it. */
function kindsOf(
  zones: LocatedZone[],
  isAlone: boolean,
  stage: StageProjection,
  { filename, kind, kinds }: FenceFileOptions & { filename: string },
  warn: (text: string) => void,
): KindAnswer[] {
  const unknown = zones.filter(({ zone }) => !knownKind(zone));
  // The schema has checked the words.
  const answers = (kinds?.split(",") as KindAnswer[] | undefined) ?? (kind && unknown.map(() => kind));
  if (answers && answers.length !== unknown.length) {
    const cause = `kinds has ${answers.length} answers for ${unknown.length} polygons of unknown kind.`;
    throw new ImportError({ entry: filename }, `${cause} Give one for each.`);
  }
  if (!answers && unknown.length > 0) {
    if (!isAlone || unknown[0].zone.kind === "unclear") {
      const polygons = unknown.map(({ zone, number, awayCm }) => {
        return { number, name: zone.name, areaM2: Math.round(areaM2(zone, stage)), holdsAnchor: awayCm < 0 };
      });
      throw new UnknownKinds(filename, polygons);
    }
    warn("The polygon does not give its kind, and is taken as a keep-in fence.");
  }
  return zones.map((one) => knownKind(one.zone) ?? answers?.[unknown.indexOf(one)] ?? "keepIn");
}

function checkFence(fence: Fence, number: number, entry: string): void {
  const { name, pointsCm } = fence;
  const refuse = (cause: string): ImportError =>
    new ImportError({ entry }, `In ${name ? quote(name) : `polygon ${number}`}, ${cause}`);
  if (pointsCm.length < 3 || pointsCm.length > FENCE_LIMITS.points) {
    throw refuse(`the outline has ${pointsCm.length} points. Give 3 to ${FENCE_LIMITS.points}.`);
  }
  if (pointsCm.some(({ x, y }) => Math.max(Math.abs(x), Math.abs(y)) > FARTHEST_KM * CM_PER_KM)) {
    throw refuse("a point is over 100 km from the anchor. Trim it.");
  }
  const { error } = fenceSchema.safeParse(fence);
  if (error) throw refuse(describeIssue(error.issues[0], fence));
}

/** It is not missed if it is of another site, or is a pin that labels one of the fences. */
function isWorthReporting({ points, label }: UnusedShape, fences: Fence[], stage: StageProjection): boolean {
  const pointsCm = points.map((point) => pointOn(stage, point));
  if (pointsCm.length === 0) return true;
  if (new Outline(pointsCm).signedDistanceCm(0, 0) > NEAR_KM * CM_PER_KM) return false;
  const [{ x, y }] = pointsCm;
  const isLabelOf = ({ name, kind, pointsCm }: Fence): boolean =>
    kind === label?.kind && ((name !== "" && name === label.name) || new Outline(pointsCm).signedDistanceCm(x, y) <= 0);
  return !fences.some(isLabelOf);
}

function overlap(fences: Fence[]): boolean {
  return fences.some((fence) => {
    const outline = new Outline(fence.pointsCm);
    return fences.some(
      (other) => other !== fence && other.pointsCm.some(({ x, y }) => outline.signedDistanceCm(x, y) < 0),
    );
  });
}

/** What is not understood of the file as a whole goes with a fence too, since only fences are stored. */
function withNotUnderstood(fence: Fence, more: string[], warn: (text: string) => void): Fence {
  const parts = [...new Set([...(fence.notUnderstood ?? []), ...more])].map(shortened);
  if (parts.length === 0) return fence;
  warn("Parts of the file were not understood, so no check can pass. Correct the file, or edit the fence.");
  const rest = parts.length > PARTS_KEPT.count ? [`+${parts.length - PARTS_KEPT.count}`] : [];
  return { ...fence, notUnderstood: [...parts.slice(0, PARTS_KEPT.count), ...rest] };
}

function shortened(text: string): string {
  return text.length <= PARTS_KEPT.characters
    ? text
    : `${text.slice(0, PARTS_KEPT.characters).replace(/\p{Cs}/u, "")}…`;
}

function whyNothing(
  { unusedShapes, zones, isOfAutopilot }: ZoneFile,
  far: Zone | undefined,
  stage: StageProjection,
): string {
  if (!far) {
    if (zones.length > 0) return "None of its zones restricts flight. Give a file with the site's fences.";
    const shapes = someOf(unusedShapes.map(({ source }) => shortened(source)));
    const cause =
      unusedShapes.length > 0 ? `It has no polygon or circle, only ${shapes}.` : "It has no polygon or circle.";
    return `${cause} Draw the fence as a polygon, or as a line that ends where it starts.`;
  }
  const [longitude, latitude]: Position = "rings" in far.shape ? far.shape.rings[0][0] : far.shape.centre;
  const [first, second] = isOfAutopilot ? [latitude, longitude] : [longitude, latitude];
  if (Math.abs(longitude) <= 90 && stage.distanceM(longitude, latitude) <= NEAR_KM * 1000) {
    return isOfAutopilot
      ? `Its points, such as ${first}, ${second}, have the longitude first. Put the latitude first.`
      : `Its points, such as ${first}, ${second}, have the latitude first. Put the longitude first.`;
  }
  if (Math.abs(longitude) > 360 || Math.abs(latitude) > 90) {
    return `${first}, ${second} is not a longitude and a latitude. Export it in WGS 84 degrees (EPSG:4326).`;
  }
  const distanceKm = Math.round(stage.distanceM(latitude, longitude) / 1000);
  const anchor = `latitude ${stage.anchor.latitude}, longitude ${stage.anchor.longitude}`;
  return `It lies ${distanceKm} km from the anchor (${anchor}). Move the anchor to the site, or give this site's file.`;
}
