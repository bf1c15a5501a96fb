// The rig's frame is MVR's and GDTF's: right-handed, z up, in metres. At a bearing of 0, x is east and y is north.

export type Triple = [number, number, number];

/** Twelve numbers: where the local x, y and z axes point, then the origin, all in the parent's frame. */
export type Transform = number[];

export const TRANSFORM_LENGTH = 12;
export const IDENTITY: Transform = [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0];

export function translation(xM: number, yM: number, zM: number): Transform {
  return [...IDENTITY.slice(0, 9), xM, yM, zM];
}

/** `child`, which is given in the frame of `parent`, in the frame that `parent` is given in. */
export function compose(parent: Transform, child: Transform): Transform {
  return child.map((_, index) => {
    const axis = index % 3;
    const at = index - axis;
    const turned = parent[axis] * child[at] + parent[3 + axis] * child[at + 1] + parent[6 + axis] * child[at + 2];
    return at === 9 ? turned + parent[index] : turned;
  });
}

/** Where the rig's origin stands on the stage, and where its y axis points, clockwise from north. */
export interface RigPlacement {
  positionCm: { x: number; y: number; z: number };
  bearingDeg: number;
}

/** The origin of a transform in the stage frame, in centimetres. That frame is left-handed, so x and y change places. */
export function stageFromRig(transform: Transform, placement: RigPlacement): RigPlacement["positionCm"] {
  const [rightCm, aheadCm, upCm] = transform.slice(9).map((metres) => metres * 100);
  const { positionCm, bearingDeg } = placement;
  const [sin, cos] = [Math.sin((bearingDeg * Math.PI) / 180), Math.cos((bearingDeg * Math.PI) / 180)];
  return {
    x: positionCm.x + aheadCm * cos - rightCm * sin,
    y: positionCm.y + aheadCm * sin + rightCm * cos,
    z: positionCm.z + upCm,
  };
}

/** The way back: x, y and z in the rig's frame, in metres. */
export function rigFromStage({ x, y, z }: RigPlacement["positionCm"], placement: RigPlacement): Triple {
  const { positionCm, bearingDeg } = placement;
  const [northM, eastM] = [(x - positionCm.x) / 100, (y - positionCm.y) / 100];
  const [sin, cos] = [Math.sin((bearingDeg * Math.PI) / 180), Math.cos((bearingDeg * Math.PI) / 180)];
  return [eastM * cos - northM * sin, eastM * sin + northM * cos, (z - positionCm.z) / 100];
}
