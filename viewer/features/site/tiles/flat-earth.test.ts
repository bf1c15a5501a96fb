import fc from "fast-check";
import { BufferGeometry, Group, Points, Vector3 } from "three";
import { expect, test } from "vitest";
import { StageProjection } from "#core/geo/stage-projection.ts";
import { ecefOf } from "#kit/scenery.ts";
import { FlatEarth } from "./flat-earth.ts";

const between = (min, max) => fc.double({ min, max, noNaN: true });
const anchors = fc.record({
  latitude: between(-75, 75),
  longitude: between(-180, 180),
  altitudeM: between(-400, 4500),
});
const stepsWithin = (degrees) => fc.tuple(between(-degrees, degrees), between(-degrees, degrees), between(0, 100));

test("small and large tiles lie within a centimetre of where drones would, kilometres from the anchor", () => {
  const shapes = fc.oneof(...[0.001, 0.03].map((degrees) => fc.array(stepsWithin(degrees), { minLength: 2 })));
  fc.assert(
    fc.property(anchors, between(-100, 100), stepsWithin(0.05), shapes, (anchor, geoidOffsetM, centre, steps) => {
      const { latitude, longitude, altitudeM } = anchor;
      const places = steps.map((step) => [latitude, longitude, altitudeM].map((at, i) => at + centre[i] + step[i]));
      const ecef = places.map(([lat, lon, aboveSeaM]) => new Vector3(...ecefOf(lat, lon, aboveSeaM + geoidOffsetM)));
      const partAt = (originM) => new BufferGeometry().setFromPoints(ecef.map((point) => point.clone().sub(originM)));
      const [outer, inner] = [new Points(partAt(ecef[0])), new Points(partAt(ecef[1]))];
      outer.position.copy(ecef[0]);
      inner.position.subVectors(ecef[1], ecef[0]);
      const earth = new FlatEarth(anchor, geoidOffsetM);
      const tile = new Group().add(outer.add(inner));
      earth.flatten(tile);
      const tileset = new Group().add(tile);
      tileset.applyMatrix4(earth.sceneFromEcef);
      tileset.updateMatrixWorld(true);

      const stage = new StageProjection(anchor);
      for (const part of [outer, inner]) {
        for (const [index, [lat, lon, aboveSeaM]] of places.entries()) {
          const drawnM = new Vector3().fromBufferAttribute(part.geometry.attributes.position, index);
          const droneM = new Vector3(stage.eastM(lon), stage.upM(aboveSeaM), -stage.northM(lat));
          expect(drawnM.applyMatrix4(part.matrixWorld).distanceTo(droneM)).toBeLessThan(0.01);
        }
      }
    }),
  );
});
