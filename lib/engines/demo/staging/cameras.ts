// The demo's camera track. Every shot looks over the rig at the drones, with the shells behind them.
import type { CameraKey, CameraTrack } from "#contract/api/camera-schemas.ts";
import { type DemoScene, halfWidthOf, reachM, rigNorthM } from "./scenes.ts";

const RAD = Math.PI / 180;
const LONGEST_SHOT_S = 16;
const BLEND_S = 3;
/** The narrowest picture that holds a whole formation, as a console's is between its panels. */
const ASPECT = 1.1;
const FOV_DEG = { min: 40, max: 72 };
/** The room below the rig and above the subject. A console has its toolbars there. */
const MARGIN_DEG = { below: 7, above: 3 };

/** From the middle of the rig, in metres. */
type Place = [southM: number, eastM: number, upM: number];
type Move = [from: Place, to: Place];

const PUSH_IN: Move = [
  [74, -7, 9],
  [56, 5, 5],
];
const WHILE_MOVING: Move[] = [
  [
    [44, 26, 3],
    [48, -4, 4],
  ],
  [
    [78, -34, 26],
    [62, -12, 10],
  ],
  [
    [38, -6, 2.5],
    [66, 20, 14],
  ],
];

/** `positionsAt` gives north, east and up for each drone, in metres. */
export function demoCameras(
  scenes: readonly DemoScene[],
  drones: number,
  positionsAt: (timeS: number) => Float32Array,
): CameraTrack {
  let moves = 0;
  const shots = scenes.flatMap(({ fromS, heldS, toS, isLevel }) => {
    const count = Math.ceil((heldS - fromS) / LONGEST_SHOT_S);
    const eachS = (heldS - fromS) / count;
    const leading = Array.from({ length: count }, (_, index) => ({
      timesS: [fromS + index * eachS, fromS + (index + 1) * eachS],
      move: WHILE_MOVING[moves++ % WHILE_MOVING.length],
      isHold: false,
    }));
    return [...leading, { timesS: [heldS, toS], move: isLevel ? craneUp(drones) : PUSH_IN, isHold: true }];
  });
  const track: CameraTrack = { cameras: [], cuts: [] };
  for (const [index, { timesS, move, isHold }] of shots.entries()) {
    const id = `${index + 1}`;
    const keys = timesS.map((timeS, end) => keyAt(timeS, move[end], drones, positionsAt(timeS)));
    track.cameras.push({ id, name: id, kind: "keyed", keys });
    // A formation is approached as it comes together, and left with a cut.
    const isBlend = isHold && index > 0;
    const timeS = timesS[0] - (isBlend ? BLEND_S : 0);
    track.cuts.push({ timeS, cameraId: id, transition: isBlend ? "blend" : "cut", durationS: isBlend ? BLEND_S : 0 });
  }
  return track;
}

/** High enough to look into a level formation, but not so far that the rig is lost. */
function craneUp(drones: number): Move {
  const upM = Math.min(0.55 * reachM(drones), 130);
  return [
    [60, 8, 0.25 * upM],
    [55 + 0.6 * upM, -12, upM],
  ];
}

function keyAt(timeS: number, [southM, eastM, upM]: Place, drones: number, positionsM: Float32Array): CameraKey {
  const [northM, sizeM] = [rigNorthM(drones) - southM, reachM(drones)];
  // The shells' height, unless drones are higher.
  let topDeg = Math.atan2(Math.min(1.5 * sizeM, 650) - upM, 1.1 * sizeM - northM) / RAD;
  for (let at = 0; at < positionsM.length; at += 3) {
    topDeg = Math.max(topDeg, Math.atan2(positionsM[at + 2] - upM, positionsM[at] - northM) / RAD);
  }
  const bottomDeg = Math.atan2(-upM, southM - 4) / RAD - MARGIN_DEG.below;
  const forWidthDeg = (2 * Math.atan((1.08 * halfWidthOf(positionsM)) / -northM / ASPECT)) / RAD;
  const fovDeg = Math.min(Math.max(topDeg + MARGIN_DEG.above - bottomDeg, forWidthDeg, FOV_DEG.min), FOV_DEG.max);
  // Between the rig and the drones, so that neither leaves the picture when the camera is to one side.
  const aheadM = 2 * southM;
  const targetUpM = upM + Math.hypot(aheadM, eastM) * Math.tan((bottomDeg + fovDeg / 2) * RAD);
  return {
    timeS,
    positionCm: inCm(northM, eastM, upM),
    targetCm: inCm(northM + aheadM, 0, targetUpM),
    fovDeg,
    rollDeg: 0,
  };
}

function inCm(...placeM: number[]): CameraKey["positionCm"] {
  const [x, y, z] = placeM.map((metres) => Math.round(metres * 100));
  return { x, y, z };
}
