import {
  BufferGeometry,
  CustomBlending,
  Matrix4,
  Mesh,
  MeshLambertMaterial,
  Object3D,
  OneFactor,
  PlaneGeometry,
  SRGBColorSpace,
  Texture,
  Vector3,
} from "three";
import type { Venue } from "#contract/api/venue-schemas.ts";
import type { HeightMap } from "#model/terrain/height-map.ts";
import type { MapGround } from "../maps/map-host.ts";
import { MAP_PAINT, mapUniforms } from "../maps/map-paint.ts";
import { addAerialPerspective } from "../sky/aerial-perspective.ts";
import type { Obstacle } from "../viewport/obstacles.ts";
import { AssetCache } from "./asset-cache.ts";
import { AssetError } from "./asset-error.ts";
import { sceneFromGroundRect } from "./ground-rect.ts";
import { free, freeTexture } from "./object-tree.ts";
import { drawable, TerrainMesh } from "./terrain-mesh.ts";
import type { VenueHost } from "./venue-host.ts";

/** With mipmaps, that is 360 MB of GPU memory. On a GPU with a lower limit, three.js shrinks it further. */
const LONGEST_SIDE_PX = 8192;

type Layout = Pick<Venue, "groundImage" | "terrain"> & Partial<Pick<Venue, "tileset">>;

/** The image's UVs come from the world position, so it lies the same on flat ground and on the terrain. */
const PAINT = /* glsl */ `
  vec3 sceneM = cameraPosition - vViewPosition * mat3(viewMatrix);
  vec2 onImage = (imageFromScene * vec4(sceneM, 1.0)).xz;
  vec4 paint = texture2D(image, onImage);
  paint.a *= float(hasImage && onImage == clamp(onImage, 0.0, 1.0));
  #ifdef HAS_MAP
    vec4 beneath = mapPaint(sceneM.xz);
    float cover = mix(beneath.a, 1.0, paint.a);
    paint = vec4(mix(beneath.rgb * beneath.a, paint.rgb, paint.a) / max(cover, 1e-4), cover);
  #endif
  #ifdef OPAQUE
    float rock = smoothstep(0.9, 0.7, abs((normalize(vNormal) * mat3(viewMatrix)).y));
    diffuseColor.rgb = mix(mix(vec3(0.085, 0.14, 0.075), vec3(0.2, 0.18, 0.15), rock), paint.rgb, paint.a);
  #else
    diffuseColor = paint;
  #endif
`;

/** The plan view has the paint at full brightness, whatever the hour. */
const GRID = /* glsl */ `
  #ifdef OPAQUE
    if (isPlan) gl_FragColor.rgb = mix(gl_FragColor.rgb, linearToOutputTexel(paint).rgb, paint.a);
    gl_FragColor.rgb += gridLight(sceneM.xz) * (1.0 - paint.a);
  #else
    if (isPlan) gl_FragColor.rgb = linearToOutputTexel(paint).rgb;
  #endif
`;

function painted(fragment: string): string {
  return fragment
    .replace("#include <common>", "$&\nuniform mat4 imageFromScene; uniform sampler2D image; uniform bool hasImage;")
    .replace("#include <map_pars_fragment>", `#ifdef HAS_MAP${MAP_PAINT}#endif`)
    .replace("#include <map_fragment>", PAINT)
    .replace("#include <colorspace_fragment>", `$&${GRID}`);
}

/** The ground image and the terrain. The terrain has the maps and the image draped on it, and the grid where they end. */
export class Ground implements Obstacle, MapGround {
  readonly object = new Object3D();
  readonly images: AssetCache<Texture<ImageBitmap>>;
  readonly heightMaps: AssetCache<HeightMap>;
  readonly mapUniforms = mapUniforms();
  readonly #uniforms = {
    ...this.mapUniforms,
    imageFromScene: { value: new Matrix4() },
    image: { value: null as Texture | null },
    hasImage: { value: false },
  };
  /** It writes no depth, like the infinite ground: floors do not z-fight with it, and valleys show through it. */
  readonly #level = new Mesh(
    new PlaneGeometry().rotateX(-Math.PI / 2).translate(0.5, 0, 0.5),
    new MeshLambertMaterial({ depthWrite: false, blending: CustomBlending, blendSrcAlpha: OneFactor }),
  );
  /** The same for the maps, which lie under the image. */
  readonly #mapLevel = new Mesh(new PlaneGeometry().rotateX(-Math.PI / 2), this.#level.material.clone());
  /** Drawn with a depth offset, so that what lies on it stays visible. */
  readonly #hills = new Mesh(
    new BufferGeometry(),
    new MeshLambertMaterial({ polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 2 }),
  );
  readonly #host: VenueHost;
  #layout: Layout = { groundImage: null, terrain: null };
  #terrainMesh: TerrainMesh | undefined;
  /** The terrain that the mesh was built from, as JSON. */
  #builtFrom = "";

  constructor(host: VenueHost) {
    this.#host = host;
    const loader = { report: host.report, onLoaded: () => this.#arrange() };
    this.images = new AssetCache<Texture<ImageBitmap>>({
      ...loader,
      load: async (id) => loadImage(host.urlOf(id), LONGEST_SIDE_PX),
      free: freeTexture,
    });
    this.heightMaps = new AssetCache({ ...loader, load: async (id) => drawable(await host.heightsOf(id)), free() {} });
    for (const mesh of [this.#mapLevel, this.#level, this.#hills]) {
      addAerialPerspective(mesh.material, host.sky, { uniforms: this.#uniforms, edit: painted });
      this.object.add(Object.assign(mesh, { visible: false, matrixAutoUpdate: false }));
    }
    // Before water and a seat's photograph.
    this.#hills.renderOrder = -0.8;
    this.#level.renderOrder = -1;
    this.#mapLevel.renderOrder = -1.5;
    this.#mapLevel.material.defines = { HAS_MAP: "" };
  }

  show({ groundImage, terrain, tileset }: Layout): void {
    // The tiles that it was sampled from are drawn in its place. It still holds cameras up.
    this.#hills.material.visible = !(terrain?.isFromTiles && tileset);
    this.#layout = { groundImage, terrain };
    this.images.keepOnly(groundImage ? [groundImage.assetId] : []);
    this.heightMaps.keepOnly(terrain ? [terrain.assetId] : []);
    this.#arrange();
  }

  /** Without a map, the terrain's shader leaves the sheets out. */
  showMap(square: { xM: number; zM: number; sideM: number } | undefined): void {
    const level = this.#mapLevel;
    if (level.visible !== !!square) {
      Object.assign(this.#hills.material, { defines: square ? level.material.defines : {}, needsUpdate: true });
    }
    level.visible = level.matrixWorldNeedsUpdate = !!square;
    if (square) level.matrix.makeScale(square.sideM, 1, square.sideM).setPosition(square.xM, 0, square.zM);
  }

  groundAtM(xM: number, zM: number): number | undefined {
    return this.#terrainMesh?.groundAtM(xM, zM);
  }

  firstHit(fromM: Vector3, toM: Vector3): number | undefined {
    return this.#terrainMesh?.firstHit(fromM, toM);
  }

  dispose(): void {
    this.show({ groundImage: null, terrain: null });
    free(this.object);
  }

  #arrange(): void {
    this.#layImage();
    this.#raiseHills();
    this.#level.visible &&= !this.#isImageOnHills();
    this.#host.onChange();
  }

  #layImage(): void {
    const { groundImage } = this.#layout;
    const texture = this.images.get(groundImage?.assetId);
    this.#uniforms.image.value = texture ?? null;
    this.#level.visible = this.#uniforms.hasImage.value = !!texture;
    if (!groundImage || !texture) return;
    this.#level.matrix.copy(sceneFromGroundRect(groundImage, texture.image.width, texture.image.height));
    this.#level.matrixWorldNeedsUpdate = true;
    this.#uniforms.imageFromScene.value.copy(this.#level.matrix).invert();
  }

  /** If so, the flat image would be hidden, and is not drawn. */
  #isImageOnHills(): boolean {
    const cornersM = [0.001, 0.999].flatMap((x) =>
      [0.001, 0.999].map((z) => new Vector3(x, 0, z).applyMatrix4(this.#level.matrix)),
    );
    return cornersM.every(({ x, z }) => this.groundAtM(x, z) !== undefined);
  }

  #raiseHills(): void {
    const { terrain } = this.#layout;
    const map = this.heightMaps.get(terrain?.assetId);
    const source = map ? JSON.stringify(terrain) : "";
    if (source === this.#builtFrom) return;
    this.#builtFrom = source;
    this.#terrainMesh = terrain && map ? new TerrainMesh(map, terrain) : undefined;
    this.#hills.geometry.dispose();
    this.#hills.geometry = this.#terrainMesh?.geometry() ?? new BufferGeometry();
    this.#hills.visible = !!this.#terrainMesh;
  }
}

/** Decoded and shrunk off the main thread. Its top row is at v = 0. */
export async function loadImage(url: string, longestSidePx: number): Promise<Texture<ImageBitmap>> {
  const response = await fetch(url);
  if (response.status === 404) throw new AssetError("missing");
  if (!response.ok) throw new Error(`${response.status} ${response.statusText}`);
  const file = await response.blob();
  let bitmap = await createImageBitmap(file, { premultiplyAlpha: "none" });
  const shrink = longestSidePx / Math.max(bitmap.width, bitmap.height);
  if (shrink < 1) {
    const [resizeWidth, resizeHeight] = [bitmap.width, bitmap.height].map((px) => Math.max(1, Math.round(px * shrink)));
    bitmap.close();
    // From the file again: a bitmap would be resized on the main thread.
    bitmap = await createImageBitmap(file, {
      premultiplyAlpha: "none",
      resizeWidth,
      resizeHeight,
      resizeQuality: "medium",
    });
  }
  const texture = new Texture(bitmap);
  return Object.assign(texture, { colorSpace: SRGBColorSpace, flipY: false, anisotropy: 4, needsUpdate: true });
}
