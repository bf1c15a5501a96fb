import { Box3, BufferAttribute, InstancedMesh, Matrix4, Mesh, type Object3D, Points, Sphere, Vector3 } from "three";
import { ecefFromGeo, geoFromEcef } from "#core/geo/ecef.ts";
import { type GeoPoint, StageProjection } from "#core/geo/stage-projection.ts";
import { RADIANS_PER_DEGREE } from "#core/geo/units.ts";
import { sceneFromStage } from "#session/swarm/scene-frame.ts";

/** Over this distance the Earth curves by half a centimetre, so a smaller mesh is moved as a whole. */
const STIFF_RADIUS_M = 250;
/** No drone flies further out, so tiles there are not flattened. */
const FLAT_RADIUS_M = 100_000;

/**
 * Flattens tiles with the projection that places GPS drones. Rotating the globe so that the anchor is on top is not
 * enough: the stage frame is flat, and 2 km away the ground has dropped by 31 cm.
 */
export class FlatEarth {
  readonly anchorEcefM = new Vector3();
  /** A rigid transform, accurate only near the anchor. It is used to select tiles, which are then flattened. */
  readonly sceneFromEcef: Matrix4;
  readonly #ecefFromScene: Matrix4;
  readonly #projection: StageProjection;
  readonly #geoidOffsetM: number;

  constructor(anchor: GeoPoint, geoidOffsetM: number) {
    this.#projection = new StageProjection(anchor);
    this.#geoidOffsetM = geoidOffsetM;
    this.anchorEcefM.copy(ecefFromGeo(anchor, geoidOffsetM));
    const [latitudeRad, longitudeRad] = [anchor.latitude * RADIANS_PER_DEGREE, anchor.longitude * RADIANS_PER_DEGREE];
    const east = new Vector3(-Math.sin(longitudeRad), Math.cos(longitudeRad), 0);
    const up = new Vector3(east.y, -east.x, 0).multiplyScalar(Math.cos(latitudeRad)).setZ(Math.sin(latitudeRad));
    this.#ecefFromScene = new Matrix4().makeBasis(east, up, east.clone().cross(up)).setPosition(this.anchorEcefM);
    this.sceneFromEcef = this.#ecefFromScene.clone().invert();
  }

  /** For a tile that is in ECEF and has no parent yet. Below `sceneFromEcef`, it then lies where drones would. */
  flatten(tile: Object3D): void {
    tile.updateMatrixWorld(true);
    // Parents come first, so each `matrixWorld` above is the flattened one by now, and its own is still the file's.
    tile.traverse((object) => {
      object.matrixAutoUpdate = false;
      if (object instanceof Mesh || object instanceof Points) this.#flattenPart(object);
      object.matrix.copy(object.matrixWorld);
      if (object.parent) object.matrix.premultiply(object.parent.matrixWorld.clone().invert());
    });
  }

  #flattenPart(part: Mesh | Points): void {
    const positions = part.geometry.getAttribute("position");
    const ecefFromPart = part.matrixWorld.clone();
    if (!positions || ecefFromPart.determinant() === 0) return;
    const { center, radius } = boundsOf(part).applyMatrix4(ecefFromPart);
    if (!(center.distanceTo(this.anchorEcefM) + radius < FLAT_RADIUS_M)) return;
    const sceneFromPart = this.#flatAround(center).multiply(ecefFromPart);
    part.matrixWorld.multiplyMatrices(this.#ecefFromScene, sceneFromPart);
    if (radius < STIFF_RADIUS_M || part instanceof InstancedMesh) return;

    const partFromScene = sceneFromPart.invert();
    const bent = new BufferAttribute(new Float32Array(3 * positions.count), 3);
    const point = new Vector3();
    for (let index = 0; index < positions.count; index++) {
      this.#toScene(point.fromBufferAttribute(positions, index).applyMatrix4(ecefFromPart));
      point.applyMatrix4(partFromScene).toArray(bent.array, 3 * index);
    }
    // Another part may share the geometry.
    part.geometry = part.geometry.clone().setAttribute("position", bent);
    part.geometry.boundingBox = part.geometry.boundingSphere = null;
  }

  /** The linear approximation of `#toScene` around a point. */
  #flatAround(ecefM: Vector3): Matrix4 {
    const sceneM = this.#toScene(ecefM.clone());
    const [x, y, z] = [0, 1, 2].map((axis) =>
      this.#toScene(new Vector3().setComponent(axis, 1).add(ecefM)).sub(sceneM),
    );
    const toOrigin = new Matrix4().makeTranslation(ecefM.clone().negate());
    return new Matrix4().makeBasis(x, y, z).setPosition(sceneM).multiply(toOrigin);
  }

  /** Changes a point in ECEF to where a drone with its coordinates is drawn. */
  #toScene(pointM: Vector3): Vector3 {
    const { latitude, longitude, altitudeM } = geoFromEcef(pointM, this.#geoidOffsetM);
    const stage = this.#projection;
    return sceneFromStage(
      100 * stage.northM(latitude),
      100 * stage.eastM(longitude),
      100 * stage.upM(altitudeM),
      pointM,
    );
  }
}

function boundsOf(part: Mesh | Points): Sphere {
  const holder = part instanceof InstancedMesh ? part : part.geometry;
  if (!holder.boundingBox) holder.computeBoundingBox();
  return (holder.boundingBox ?? new Box3()).getBoundingSphere(new Sphere());
}
