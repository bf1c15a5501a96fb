import type { Finding } from "#contract/api/check-schemas.ts";
import { FINDING_CAPS, type Limits } from "#contract/limits/safety-limits.ts";
import { CURVES } from "#contract/limits/show-limits.ts";
import { libraryMessages } from "#contract/messages/library.ts";
import type { Omission } from "#contract/unchecked/omissions.ts";
import { formatIdRanges } from "#core/drones/id-ranges.ts";
import { checkCurves } from "#engines/safety/curves/check-curves.ts";
import { checkRecording, type RecordingCheck } from "#engines/safety/recording/check-recording.ts";
import type { Silence } from "#engines/safety/recording/silences.ts";
import { durationSOf } from "#formats/recording/format.ts";
import { openRecording } from "#formats/recording/open-recording.ts";
import { indexOfRecording } from "#formats/recording/read-frames.ts";
import { readFlightSetup } from "#formats/recording/setup/read-setup.ts";
import type { Tolerances } from "#model/curves/curve-fitter.ts";
import { KeyCollector } from "#model/curves/key-collector.ts";
import { sectionsOfPack } from "#model/curves/section-pack.ts";
import { LINEAR } from "#model/curves/segment.ts";
import { withoutJitter } from "./dejitter.ts";
import { addPositionKeys, type Baked, bake } from "./fit-curves.ts";
import { withoutLateBacklog } from "./late-backlog.ts";
import { type Path, spanning } from "./path.ts";
import { recordedPaths } from "./recorded-paths.ts";
import { simplified } from "./simplify.ts";
import { withinLimits } from "./within-limits.ts";

/** The progress at the end of each phase. */
const SHARES = { check: 0.35, paths: 0.65, retry: 0.7 };
/**
 * Drones whose curves break a limit that the recording keeps are refitted this tightly, unless the requested tolerance
 * is above `upToCm`.
 */
const RETRY = { toleranceCm: 0.1, upToCm: 10 };
const SPEED_KINDS = ["speed", "climb", "descent"];
/** The codes of unchecked stretches: missing telemetry, and telemetry too poor to judge. */
const UNHEARD = ["notHeard", "positionFrozen"];
const UNSURE = ["noSampleTimes", "swarmJumped", "distanceUncertain", "boundaryUncertain"];
const MOST_NAMED_IDS = 12;

/** Fits curves that get the recording's verdict: jitter adds no findings, and missing data stays unchecked. */
export async function bakeRecording(
  path: string,
  tolerances: Tolerances,
  onProgress: (share: number) => void = () => {},
  /** Overrides the limits that were in force during the flight. */
  setLimits?: Limits,
): Promise<Baked> {
  const progress = (from: number, to: number) => (share: number) => onProgress(from + (to - from) * share);
  const index = await indexOfRecording(path);
  const { ids } = index.contents;
  const durationS = durationSOf(index);
  const file = { path, index, silences: [] as readonly Silence[] };
  const flown = await checkRecording(path, {
    limits: setLimits,
    maxFindings: FINDING_CAPS.most,
    onProgress: progress(0, SHARES.check),
    onSilences: (silences) => Object.assign(file, { silences }),
  });
  const { limits } = flown;
  const own = flown.findings.filter(({ kind }) => kind !== "deviation");
  const isListed = flown.findings.length === flown.totalFindings;
  const tooFast = dronesIn(own.filter(({ kind }) => SPEED_KINDS.includes(kind)));
  const tooSudden = dronesIn(own.filter(({ kind }) => kind === "acceleration"));

  const dropouts = Array.from(ids, (): Silence[] => []);
  for (const silence of file.silences) if (silence.isDropout) dropouts[silence.row].push(silence);

  const paths: Path[] = [];
  const fitPaths = async (rows: number[], toleranceCm: number, report: (share: number) => void): Promise<void> => {
    for await (const [row, recorded] of recordedPaths(file, rows, report)) {
      paths[row] = recorded;
      if (recorded.timesS.length === 0) continue;
      const keepsSpeeds = isListed && !tooFast.has(ids[row]);
      const fresh = keepsSpeeds ? withoutLateBacklog(recorded, dropouts[row], limits.maxSpeedHorizontalMps) : recorded;
      let fitted = spanning(withoutJitter(fresh), durationS);
      if (keepsSpeeds) fitted = withinLimits(fitted, limits, !tooSudden.has(ids[row]));
      paths[row] = simplified(fitted, fresh, toleranceCm);
    }
  };
  const { terrain } = await readFlightSetup(path, index);
  const findingsOfPaths = (): Finding[] => {
    const keys = new KeyCollector(ids.length);
    for (const [row, fitted] of paths.entries()) addPositionKeys(keys, row, fitted);
    // Pads the show to the recording's length, as the last brightness key does in `bake`.
    if (ids.length > 0) keys.add(CURVES.indexOf("brightness"), durationS, 0, LINEAR);
    const sections = sectionsOfPack(keys.drain(), ids);
    const show = { name: "", cues: [], tracks: [{ name: "", sections }] };
    return checkCurves(show, { limits, terrain, maxFindings: FINDING_CAPS.most }).findings;
  };

  await fitPaths([...ids.keys()], tolerances.toleranceCm, progress(SHARES.check, SHARES.paths));
  let findings = findingsOfPaths();
  if (own.length === 0 && findings.length > 0 && tolerances.toleranceCm <= RETRY.upToCm) {
    const named = dronesIn(findings);
    const rows = [...ids.keys()].filter((row) => named.has(ids[row]));
    await fitPaths(rows, Math.min(RETRY.toleranceCm, tolerances.toleranceCm), progress(SHARES.paths, SHARES.retry));
    findings = findingsOfPaths();
  }

  const player = await openRecording(path);
  const baked = await bake(player, tolerances, progress(SHARES.retry, 1), paths).finally(() => player.close());
  const hidden = findings.length === 0 ? own.at(0) : undefined;
  const omissions: Omission[] = [
    ...omissionOf("bakedUnheard", flown, UNHEARD),
    ...omissionOf("bakedUnsure", flown, UNSURE),
  ];
  if (hidden) omissions.push({ code: "bakeHidesFinding", params: { timeS: hidden.timeS.toFixed(1) } });
  if (flown.counts.deviation > 0) omissions.push({ code: "bakedAstray", params: {} });
  return {
    ...baked,
    warnings: [
      ...baked.warnings,
      ...(flown.verdict === "passed" && findings.length > 0 ? [libraryMessages.bakeHasNewFindings()] : []),
    ],
    omissions: [...index.contents.omissions, ...baked.omissions, ...omissions],
  };
}

function dronesIn(findings: Finding[]): Set<number> {
  return new Set(findings.flatMap(({ droneIds }) => droneIds));
}

function omissionOf(code: "bakedUnheard" | "bakedUnsure", { unchecked }: RecordingCheck, causes: string[]): Omission[] {
  const stretches = unchecked.filter((stretch) => causes.includes(stretch.code));
  if (stretches.length === 0) return [];
  const all = Uint16Array.from(new Set(stretches.flatMap(({ droneIds }) => droneIds))).sort();
  const ids = formatIdRanges(all.subarray(0, MOST_NAMED_IDS)) + (all.length > MOST_NAMED_IDS ? "…" : "");
  return [{ code, params: { ids, timeS: stretches[0].startS.toFixed(1) } }];
}
