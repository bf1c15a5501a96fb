import type { FenceFile, FenceFileOptions, KindAnswer, KindQuestion } from "#contract/api/fence-file-schemas.ts";
import { FENCE_LIMITS, fence as fenceSchema } from "#contract/api/limit-schemas.ts";
import { issueMessage, quote } from "#contract/api/validation-issues.ts";
import type { Fence } from "#contract/limits/safety-limits.ts";
import { UNNAMED_FILE } from "#contract/messages/built-in-names.ts";
import { fenceFileMessages } from "#contract/messages/fence-files.ts";
import { someOf } from "#contract/messages/general.ts";
import { distinctWarnings, warningFields } from "#contract/messages/warnings.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { type GeoPoint, StageProjection } from "#core/geo/stage-projection.ts";
import { Outline } from "#model/fences/outline.ts";
import { decodingOf } from "../files/entry-text.ts";
import { foreignFile } from "../files/foreign-files.ts";
import { ImportError } from "../files/import-error.ts";
import { GEOJSON_MEMORY_BYTES } from "../files/map-text.ts";
import { parseJsonFile } from "../json/parse-json.ts";
import { isPlan, listedZones, planZones } from "./autopilot-zones.ts";
import { kmlFeatures } from "./kml-features.ts";
import { geoJsonFeatures, type Position, unpackedMapText } from "./map-features.ts";
import { mapZones } from "./map-zones.ts";
import { areaM2, distanceCm, fencesOf, pointOn } from "./place-zone.ts";
import type { UnusedShape, Zone, ZoneFile } from "./zone.ts";

/** A polygon that comes no nearer to the anchor than this is of another site. */
const NEAR_KM = 50;
const FARTHEST_KM = 100;
const CM_PER_KM = 100_000;
const PARTS_KEPT = { count: 10, characters: 120 };

/** A file whose polygons do not all give their kind. */
class UnknownKinds extends ImportError {
  readonly question: KindQuestion;

  constructor(entry: string, polygons: KindQuestion["polygons"]) {
    const names = polygons.map(({ name, number }) => (name ? quote(name) : `#${number}`));
    super(entry, fenceFileMessages.fenceKindUnknown({ names }));
    this.question = { code: "fenceKindUnknown", polygons };
  }
}

type Warn = (warning: CodedMessage) => void;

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
  const { filename: entry = UNNAMED_FILE.fences } = options;
  const stage = new StageProjection(anchor);
  const warnings: CodedMessage[] = [];
  const warn: Warn = (warning) => void warnings.push(warning);
  const text = await unpackedMapText(bytes, entry, decodingOf(options.encoding, warn));
  const file = zonesIn(text, entry, foreignFile(bytes, [entry], options.encoding));
  file.warnings.forEach(warn);

  const near: LocatedZone[] = [];
  const far: LocatedZone[] = [];
  for (const [index, zone] of file.zones.entries()) {
    const awayCm = distanceCm(zone, stage);
    if (zone.kind === "unrestricted") warn(fenceFileMessages.fenceUnrestrictedLeftOut());
    else (awayCm <= NEAR_KM * CM_PER_KM ? near : far).push({ zone, number: index + 1, awayCm });
  }
  if (near.length === 0) throw new ImportError(entry, whyNothing(file, far[0]?.zone, stage));
  const tooMany = new ImportError(entry, fenceFileMessages.fenceFileTooManyFences({ most: FENCE_LIMITS.fences }));
  if (near.length > FENCE_LIMITS.fences) throw tooMany;

  const kinds = kindsOf(near, file.zones.length === 1, stage, { ...options, filename: entry }, warn);
  const fences = near.flatMap(({ zone, number }, index) => {
    const kind = kinds[index];
    const placed = kind === "leaveOut" ? [] : fencesOf(zone, kind, stage, warn);
    for (const fence of placed) checkFence(fence, number, entry);
    return placed;
  });
  if (fences.length > FENCE_LIMITS.fences) throw tooMany;
  if (fences.length === 0) throw new ImportError(entry, fenceFileMessages.fenceFileAllLeftOut());

  const unusedShapes = file.unusedShapes
    .filter((shape) => isWorthReporting(shape, fences, stage))
    .map(({ source }) => source);
  if (unusedShapes.length > 0) warn(fenceFileMessages.fenceShapesLeftOut());
  if (far.length > 0) warn(fenceFileMessages.fenceFarPolygonsLeftOut({ km: NEAR_KM, count: far.length }));
  const keepIns = fences.filter(({ kind }) => kind === "keepIn");
  // A far keep-in can be ignored beside a near one. Without one, it forbids flight here, so it is reported.
  const lost = far.filter(({ zone }) => keepIns.length === 0 && (knownKind(zone) ?? options.kind) !== "keepOut");
  for (const { zone, number, awayCm } of lost) {
    unusedShapes.push(`${zone.name ? quote(zone.name) : `#${number}`} (${Math.round(awayCm / CM_PER_KM)} km)`);
  }
  if (file.isOfAutopilot && overlap(keepIns)) {
    unusedShapes.push(`inclusion × ${keepIns.length}`);
    warn(fenceFileMessages.fenceKeepInsOverlap());
  }
  return {
    fences: fences.map((fence, index) => withNotUnderstood(fence, index === 0 ? unusedShapes : [], warn)),
    ...warningFields(distinctWarnings(warnings)),
  };
}

/** The formats are told apart by content. `foreign` is the refusal for one that is recognised but not read. */
function zonesIn(text: string, entry: string, foreign: CodedMessage | undefined): ZoneFile {
  if (text === "") throw new ImportError(entry, fenceFileMessages.fenceFileEmpty());
  if (text.startsWith("<")) return mapZones(kmlFeatures(text, entry));
  if (/^[[{]/.test(text)) {
    const json = parseJsonFile(text, entry, GEOJSON_MEMORY_BYTES);
    return isPlan(json) ? planZones(json, entry) : mapZones(geoJsonFeatures(json, entry));
  }
  const listed = listedZones(text, entry);
  if (listed) return listed;
  throw new ImportError(entry, foreign ?? fenceFileMessages.fenceFileUnknownFormat());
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
  warn: Warn,
): KindAnswer[] {
  const unknown = zones.filter(({ zone }) => !knownKind(zone));
  // The schema has validated them.
  const answers = (kinds?.split(",") as KindAnswer[] | undefined) ?? (kind && unknown.map(() => kind));
  if (answers && answers.length !== unknown.length) {
    const counts = { answers: answers.length, polygons: unknown.length };
    throw new ImportError(filename, fenceFileMessages.fenceKindsMiscounted(counts));
  }
  if (!answers && unknown.length > 0) {
    if (!isAlone || unknown[0].zone.kind === "unclear") {
      const polygons = unknown.map(({ zone, number, awayCm }) => {
        return { number, name: zone.name, areaM2: Math.round(areaM2(zone, stage)), holdsAnchor: awayCm < 0 };
      });
      throw new UnknownKinds(filename, polygons);
    }
    warn(fenceFileMessages.fenceKeepInAssumed());
  }
  return zones.map((one) => knownKind(one.zone) ?? answers?.[unknown.indexOf(one)] ?? "keepIn");
}

function checkFence(fence: Fence, number: number, entry: string): void {
  const { name, pointsCm } = fence;
  const polygon = name ? quote(name) : fenceFileMessages.fencePolygonNumber({ number });
  const refuse = (cause: CodedMessage): ImportError => new ImportError(entry, cause);
  if (pointsCm.length < 3 || pointsCm.length > FENCE_LIMITS.points) {
    throw refuse(fenceFileMessages.fenceCornerCount({ polygon, count: pointsCm.length, most: FENCE_LIMITS.points }));
  }
  if (pointsCm.some(({ x, y }) => Math.max(Math.abs(x), Math.abs(y)) > FARTHEST_KM * CM_PER_KM)) {
    throw refuse(fenceFileMessages.fenceCornerTooFar({ polygon, mostKm: FARTHEST_KM }));
  }
  const { error } = fenceSchema.safeParse(fence);
  if (error)
    throw refuse(fenceFileMessages.fencePolygonInvalid({ polygon, issue: issueMessage(error.issues[0], fence) }));
}

/** False for a shape of another site, and for a pin that only labels one of the fences. */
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

/** Only fences are stored, so `more`, which concerns the whole file, is kept on a fence too. */
function withNotUnderstood(fence: Fence, more: string[], warn: Warn): Fence {
  const parts = [...new Set([...(fence.notUnderstood ?? []), ...more])].map(shortened);
  if (parts.length === 0) return fence;
  warn(fenceFileMessages.fenceFilePartsNotUnderstood());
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
): CodedMessage {
  if (!far) {
    if (zones.length > 0) return fenceFileMessages.fenceFileUnrestricted();
    if (unusedShapes.length === 0) return fenceFileMessages.fenceFileNoPolygon();
    const shapes = someOf(unusedShapes.map(({ source }) => shortened(source)));
    return fenceFileMessages.fenceFileOnlyOtherShapes({ shapes });
  }
  const [longitude, latitude]: Position = "rings" in far.shape ? far.shape.rings[0][0] : far.shape.centre;
  const [first, second] = isOfAutopilot ? [latitude, longitude] : [longitude, latitude];
  if (Math.abs(longitude) <= 90 && stage.distanceM(longitude, latitude) <= NEAR_KM * 1000) {
    return isOfAutopilot
      ? fenceFileMessages.fenceLongitudeFirst({ first, second })
      : fenceFileMessages.fenceLatitudeFirst({ first, second });
  }
  if (Math.abs(longitude) > 360 || Math.abs(latitude) > 90) {
    return fenceFileMessages.fenceNotDegrees({ first, second });
  }
  const km = Math.round(stage.distanceM(latitude, longitude) / 1000);
  const { anchor } = stage;
  return fenceFileMessages.fenceFileElsewhere({ km, latitude: anchor.latitude, longitude: anchor.longitude });
}
