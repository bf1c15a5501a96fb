// Venue files, made from the formats' specifications and with none of the product's code.
import { Document, NodeIO } from "@gltf-transform/core";
import { PNG } from "pngjs";

const RADIANS = Math.PI / 180;

/** An octahedron around each centre, as one mesh. With `texture`, it names that picture as `paint.png`. */
export function markerDocument(centresM: number[][], radiusM: number, texture?: Uint8Array): Document {
  const document = new Document();
  const corners = [0, 1, 2].flatMap((axis) => [1, -1].map((side) => [0, 1, 2].map((at) => (at === axis ? side : 0))));
  const faces = [0, 2, 4, 2, 1, 4, 1, 3, 4, 3, 0, 4, 2, 0, 5, 1, 2, 5, 3, 1, 5, 0, 3, 5];
  const points = centresM.flatMap((centre) =>
    faces.flatMap((at) => centre.map((m, i) => m + corners[at][i] * radiusM)),
  );
  const positions = document.createAccessor().setType("VEC3").setArray(new Float32Array(points));
  const material = document.createMaterial().setBaseColorFactor([0, 0, 0, 1]).setEmissiveFactor([0, 1, 0]);
  if (texture) {
    material.setBaseColorTexture(
      document.createTexture().setImage(texture).setMimeType("image/png").setURI("paint.png"),
    );
  }
  const primitive = document.createPrimitive().setAttribute("POSITION", positions.setBuffer(document.createBuffer()));
  const mesh = document.createMesh().addPrimitive(primitive.setMaterial(material));
  document.createScene().addChild(document.createNode().setMesh(mesh));
  return document;
}

export function markerGlb(centresM = [[0, 0, 0]], radiusM = 1): Promise<Uint8Array> {
  return new NodeIO().writeBinary(markerDocument(centresM, radiusM));
}

export function greyPng(rows: number[][], bitDepth: 8 | 16 = 8): Buffer {
  const png = new PNG({ width: rows[0].length, height: rows.length });
  png.data = Buffer.from((bitDepth === 16 ? Uint16Array : Uint8Array).from(rows.flat()).buffer);
  return PNG.sync.write(png, { bitDepth, colorType: 0, inputColorType: 0, inputHasAlpha: false });
}

/** By the reduced latitude, which is not the product's way. `heightM` is above the WGS84 ellipsoid. */
export function ecefOf(latitude: number, longitude: number, heightM: number): number[] {
  const [a, b] = [6378137, 6356752.314245];
  const reduced = Math.atan((b / a) * Math.tan(latitude * RADIANS));
  const fromAxisM = a * Math.cos(reduced) + heightM * Math.cos(latitude * RADIANS);
  const z = b * Math.sin(reduced) + heightM * Math.sin(latitude * RADIANS);
  return [fromAxisM * Math.cos(longitude * RADIANS), fromAxisM * Math.sin(longitude * RADIANS), z];
}

/** A tileset with a marker at each place in ECEF, all in one tile. */
export async function markerTileset(placesM: number[][], radiusM = 1): Promise<Record<string, string | Uint8Array>> {
  const [origin] = placesM;
  const offsets = placesM.map((place) => place.map((m, axis) => m - origin[axis]));
  const root = {
    transform: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, ...origin, 1],
    boundingVolume: { sphere: [0, 0, 0, radiusM + Math.max(...offsets.map((offset) => Math.hypot(...offset)))] },
    geometricError: 0,
    refine: "ADD",
    content: { uri: "tiles/marker.glb" },
  };
  // A tile is z-up, and its glTF is y-up.
  const yUp = offsets.map(([x, y, z]) => [x, z, -y]);
  return {
    "tileset.json": JSON.stringify({ asset: { version: "1.1" }, geometricError: 1000, root }),
    "tiles/marker.glb": await markerGlb(yUp, radiusM),
  };
}
