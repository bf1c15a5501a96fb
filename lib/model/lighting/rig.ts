import type { Mode, Profile } from "./profile.ts";
import type { Transform, Triple } from "./transform.ts";

export const UNIVERSE_SLOTS = 512;

/** Plain JSON, in the rig's own frame. Its meshes are kept apart, by id. */
export interface Rig {
  profiles: Profile[];
  fixtures: Fixture[];
  scenery: SceneryPiece[];
}

/** Both count from 1. */
export interface DmxAddress {
  universe: number;
  address: number;
}

export interface Fixture {
  /** Unique in the rig: the file's UUID. */
  id: string;
  name: string;
  /** What the desk calls it. It may be empty. */
  number: string;
  /** Either may name something that the rig does not have. The fixture's state is then unknown. */
  profile: string;
  mode: string;
  /** One for each of its mode's breaks. Null, or absent, where it is not patched. */
  addresses: Array<DmxAddress | null>;
  transform: Transform;
  /** A gel, in linear sRGB. */
  color?: Triple;
  invertPan?: boolean;
  invertTilt?: boolean;
}

/** One use of a mesh. */
export interface SceneryPiece {
  kind: "truss" | "object";
  mesh: string;
  transform: Transform;
}

/** Triangles, in metres with z up. They have no normals and no material. */
export interface Mesh {
  positions: Float32Array;
  indices: Uint32Array;
}

/** By id, which is a hash of the triangles. */
export type Meshes = Map<string, Mesh>;

export function modeOf(profiles: readonly Profile[], fixture: Pick<Fixture, "profile" | "mode">): Mode | undefined {
  return profiles.find(({ name }) => name === fixture.profile)?.modes.find(({ name }) => name === fixture.mode);
}
