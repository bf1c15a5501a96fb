import { MathUtils } from "three";
import type { VenueMap } from "#contract/api/map-schemas.ts";
import { type GeoPoint, StageProjection } from "#core/geo/stage-projection.ts";
import { zoomFor } from "#core/geo/web-mercator.ts";
import { stageFromScene } from "#session/swarm/scene-frame.ts";
import { defineStrings } from "#ui/language/strings.ts";
import { VIEW_HEIGHT_PER_RANGE } from "../camera/framing.ts";
import type { MapGround, MapHost } from "./map-host.ts";
import { NOWHERE, SHEET_STEPS } from "./map-paint.ts";
import { MapTiles } from "./map-tiles.ts";
import { Sheet } from "./sheet.ts";
import { placeOnStage } from "./sheet-geometry.ts";

const RETRY_MS = 15_000;
/** The most screen pixels to a pixel of the finest sheet. Between the two, its zoom level stays as it is. */
const MAGNIFICATION = { sharpest: 1.2, softest: 1.7 };
const LEAST_ZOOM = 8;

const strings = defineStrings(
  {
    needsAnchor: "A map is placed by the anchor. Set one to see it.",
    failed: "Some of its tiles cannot be loaded, and are tried again. Check its file, or its address and the network.",
    empty: "It has no tiles for this place. Add a map that covers the site.",
  },
  {
    needsAnchor: "地图按锚点定位。请设置锚点后查看。",
    failed: "部分瓦片无法加载，将自动重试。请检查地图文件，或其地址与网络。",
    empty: "其中没有此处的瓦片。请添加覆盖本场地的地图。",
  },
);
type Trouble = keyof ReturnType<typeof strings>;

/** Keeps the sheets on the ground that the camera looks at. */
export class DrapedMaps {
  readonly #host: MapHost;
  readonly #ground: MapGround;
  #sources: MapTiles[] = [];
  #sheets: Sheet[] = [];
  readonly #said = new Map<MapTiles, Trouble | undefined>();
  #zoom = 0;
  #placedFor: GeoPoint | null | undefined;
  #retryAtMs: number | undefined;

  constructor(host: MapHost, ground: MapGround) {
    this.#host = host;
    this.#ground = ground;
  }

  show(maps: VenueMap[]): void {
    const former = this.#sources;
    const sources = maps.map(
      (map) =>
        former.find((source) => JSON.stringify(source.map) === JSON.stringify(map)) ??
        new MapTiles(map, (tile) => this.#host.tileUrlOf(map, tile)),
    );
    if (sources.length === former.length && sources.every((source, at) => source === former[at])) return;
    this.#sources = sources;
    for (const gone of former.filter((source) => !sources.includes(source))) {
      this.#say(gone, undefined);
      this.#said.delete(gone);
      gone.dispose();
    }
    if (sources.length > 0 && this.#sheets.length > 0) return;
    for (const sheet of this.#sheets) sheet.dispose();
    this.#sheets = sources.length > 0 ? SHEET_STEPS.map(() => new Sheet()) : [];
    this.#place();
    this.#host.onChange();
  }

  update(nowMs: number): boolean {
    if (this.#sources.length === 0) return false;
    const anchor = this.#host.anchor();
    if (anchor) this.#aim(new StageProjection(anchor));
    if (!this.#sheets.some(({ filling }) => filling)) this.#review(nowMs, anchor);
    // One sheet in a frame, the widest first: each is megabytes to upload.
    const hasPainted = this.#sheets.findLast((sheet) => sheet.paint(nowMs));
    if (!hasPainted && anchor === this.#placedFor) return false;
    this.#place();
    return true;
  }

  async loaded(): Promise<void> {
    do await Promise.all(this.#sheets.map(({ filling }) => filling));
    while (this.update(performance.now()) || this.#sheets.some(({ filling }) => filling));
  }

  #aim(stage: StageProjection): void {
    const { targetM, rangeM } = this.#host.sky.focus;
    const { x, y } = stageFromScene(targetM);
    const place = { latitude: stage.latitude(x / 100), longitude: stage.longitude(y / 100) };
    const pixelM = (rangeM * VIEW_HEIGHT_PER_RANGE) / this.#host.heightPx();
    const [least, most] = [MAGNIFICATION.softest, MAGNIFICATION.sharpest].map((times) =>
      zoomFor(pixelM * times, place.latitude),
    );
    // One more than the finest, for tiles of 512 pixels.
    const finest = Math.max(...this.#sources.map(({ map }) => map.maxZoom)) + 1;
    this.#zoom = Math.max(LEAST_ZOOM, Math.min(finest, MathUtils.clamp(this.#zoom, least, most)));
    for (const [at, sheet] of this.#sheets.entries()) {
      sheet.aim(place, Math.max(LEAST_ZOOM, this.#zoom - SHEET_STEPS[at]), this.#sources);
    }
  }

  #place(): void {
    const anchor = this.#host.anchor();
    this.#placedFor = anchor;
    const { sheets, sheetPlaces, sheetBends } = this.#ground.mapUniforms;
    const placed = SHEET_STEPS.map((_, at) => {
      const sheet = this.#sheets.at(at);
      const onStage = anchor && sheet?.painted ? placeOnStage(sheet.painted, new StageProjection(anchor)) : undefined;
      sheets.value[at] = onStage && sheet ? sheet.texture : null;
      sheetPlaces.value[at].copy(onStage?.place ?? NOWHERE);
      sheetBends.value[at] = onStage?.bend ?? 0;
      return onStage?.place;
    });
    const widest = placed.findLast(Boolean);
    this.#ground.showMap(widest && { xM: widest.x, zM: widest.y, sideM: 1 / Math.min(widest.z, widest.w) });
  }

  /** Says what is wrong with each map, and asks again now and then for the tiles that failed. */
  #review(nowMs: number, anchor: GeoPoint | null | undefined): void {
    for (const source of this.#sources) this.#say(source, anchor === null ? "needsAnchor" : source.trouble);
    if (![...this.#said.values()].includes("failed")) return;
    this.#retryAtMs ??= nowMs + RETRY_MS;
    if (nowMs < this.#retryAtMs) return;
    this.#retryAtMs = undefined;
    for (const source of this.#sources) source.retry();
    this.#sources = [...this.#sources];
  }

  #say(source: MapTiles, trouble: Trouble | undefined): void {
    if (this.#said.get(source) === trouble) return;
    this.#said.set(source, trouble);
    const { id, name } = source.map;
    this.#host.say(`map ${id}`, trouble && { name, text: () => strings()[trouble] });
  }
}
