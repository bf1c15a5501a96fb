import { DEFAULT_LIMITS, type Limits } from "#contract/limits/safety-limits.ts";
import { PLAYBACK_RATE_HZ } from "#core/time/playhead.ts";
import { benchShow } from "#engines/demo/bench-show.ts";
import { checkCurves } from "#engines/safety/curves/check-curves.ts";
import { memoryFileSet } from "#formats/files/open-file-set.ts";
import { readShow } from "#formats/import/read-show.ts";
import { generatedSkyc } from "#kit/skyc.ts";
import { CurvePlayer } from "#model/curves/curve-player.ts";
import type { CurveShow } from "#model/curves/section-pack.ts";
import { SectionPacker } from "#model/curves/section-packer.ts";
import { LINEAR, SMOOTH } from "#model/curves/segment.ts";
import { atMost, noted, type Section } from "./report.ts";

const DRONES = 5000;
const DURATION_S = 600;
const TARGET_S = 15;
const HEAP_DRONES = 15_000;

/** The benchmark show is no legal one. With these it still has thousands of near misses as it morphs. */
const LIMITS: Limits = { ...DEFAULT_LIMITS, minDistanceM: 0.5, maxClimbMps: 5, maxDescentMps: 5 };

function showOfFrames(framesM: Float32Array[], periodS: number, interpolation: number): CurveShow {
  const packer = new SectionPacker();
  for (let droneId = 0; droneId < framesM[0].length / 3; droneId++) {
    const builder = packer.beginSection(droneId);
    for (let axis = 0; axis < 3; axis++) {
      for (let key = 0; key < framesM.length; key++) {
        builder.addKey(axis, key * periodS, framesM[key][droneId * 3 + axis] * 100, interpolation);
      }
    }
  }
  return { name: "Checked", cues: [], tracks: [{ name: "All", sections: packer.finish() }] };
}

export function keyedShow(drones: number, periodS: number, interpolation: number): CurveShow {
  const source = benchShow({ drones });
  const colors = new Uint8Array(drones * 4);
  // Scaled, so that drones are as far apart in a swarm of any size.
  const scale = Math.sqrt(drones / DRONES);
  const framesM = Array.from({ length: DURATION_S / periodS + 1 }, (_, key) => {
    const positionsM = new Float32Array(drones * 3);
    source.sample(key * periodS, positionsM, colors);
    return positionsM.map((metres) => metres * scale);
  });
  return showOfFrames(framesM, periodS, interpolation);
}

/** Seconds of processor time, since a check is one thread's work with nothing to wait for. */
function timed<Result>(work: () => Result): [number, Result] {
  const before = process.cpuUsage();
  const result = work();
  const { user, system } = process.cpuUsage(before);
  return [(user + system) / 1e6, result];
}

function playThrough(show: CurveShow): void {
  const player = new CurvePlayer(show);
  for (let frame = 0; frame <= DURATION_S * PLAYBACK_RATE_HZ; frame++) player.sample(frame / PLAYBACK_RATE_HZ);
}

function checking(keys: string, periodS: number, interpolation: number): Section {
  const quarter = keyedShow(DRONES / 4, periodS, interpolation);
  const show = keyedShow(DRONES, periodS, interpolation);
  const [quarterS] = timed(() => checkCurves(quarter, { limits: LIMITS }));
  const [tookS, { totalFindings }] = timed(() => checkCurves(show, { limits: LIMITS }));
  const [playS] = timed(() => playThrough(show));
  return {
    title: `Checking ${DRONES.toLocaleString("en")} drones and 10 minutes, with ${keys}`,
    figures: [
      atMost("time", tookS, TARGET_S, " s", 1),
      atMost("a drone's cost, against a quarter of the swarm", tookS / quarterS / 4, 1.5, "×"),
      noted("against sampling every frame", tookS / playS, "×"),
      noted("findings", totalFindings, "", 0),
    ],
  };
}

async function heaps(): Promise<Section> {
  const [lowM, highM] = [10, 100].map((metres) => new Float32Array(HEAP_DRONES * 3).fill(metres));
  const check = (show: CurveShow) => timed(() => checkCurves(show, { limits: DEFAULT_LIMITS }));
  const [stillS, { totalFindings }] = check(showOfFrames([lowM, lowM], DURATION_S, LINEAR));
  const [movingS] = check(showOfFrames([lowM, highM], DURATION_S, SMOOTH));
  const { show } = await readShow(await memoryFileSet({ "heaps.skyc": generatedSkyc({ drones: DRONES }) }));
  const [importedS] = check(show);
  return {
    title: "Checking 10 minutes of heaps",
    figures: [
      atMost("15,000 drones on one point", stillS, 2, " s"),
      atMost("findings", totalFindings, 1, "", 0),
      atMost("15,000 on one moving point", movingS, TARGET_S, " s", 1),
      atMost("the import benchmark's 5,000, on 97 paths", importedS, TARGET_S, " s", 1),
    ],
  };
}

export async function* checkSpeed(): AsyncGenerator<Section> {
  yield checking("smooth keys every 2 s", 2, SMOOTH);
  yield checking("linear keys at 4 Hz", 0.25, LINEAR);
  yield await heaps();
}
