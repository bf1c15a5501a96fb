import { batch, computed, effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import type { GeoPoint } from "#core/geo/stage-projection.ts";
import type { LatLon } from "#core/geo/web-mercator.ts";
import { perScene, type Scene } from "#scene/scene.ts";
import type { OffscreenScenery, OffscreenView, Scenery } from "#scene/scenery/scenery.ts";
import type { Link } from "#session/link/link.ts";
import { type ShownTileset, TilesLayer } from "./tiles-layer.ts";
import { courseTo, type TilesetPlace, type Whereabouts } from "./tileset-place.ts";
import { complaintOf, isWorthRetrying, type Trouble } from "./trouble.ts";

const RETRY_MS = 15_000;
export const TILESET_MESSAGE = "tileset";

/** The venue's tileset in the live scene: how its loading goes, and where it lies. */
class TilesState {
  readonly layer: TilesLayer;
  /** The file's name, or the server's. */
  readonly name = computed(() => {
    const url = this.#link.venue.value?.tileset?.url;
    return url ? new URL(url).host : (this.asset.value?.filename ?? "");
  });
  readonly asset = computed(() => {
    const venue = this.#link.venue.value;
    return venue?.assets.find(({ id }) => id === venue.tileset?.assetId);
  });
  /** It stands until a retry has succeeded. */
  readonly trouble = signal<Trouble | undefined>();
  readonly whereabouts = signal<Whereabouts | undefined>();
  readonly place = computed(() => (typeof this.whereabouts.value === "object" ? this.whereabouts.value : undefined));
  /** From the anchor to the tileset's centre. */
  readonly course = computed(() => {
    const [place, anchor] = [this.place.value, this.#anchor.value];
    return place && anchor ? courseTo(place, anchor) : undefined;
  });
  /** Why some or all of it is not drawn. */
  readonly complaint = computed(() => complaintOf(this.trouble.value, this.whereabouts.value, this.#anchor.value)?.());
  readonly #link: Link;
  readonly #scenery: Scenery;
  /** Null if none is set, and undefined until first received. It is kept while offline. A review has its own. */
  readonly #anchor: ReadonlySignal<GeoPoint | null | undefined>;
  readonly #url = computed(() => {
    const asset = this.asset.value;
    return asset ? this.#link.stage.assetUrl(asset) : this.#link.venue.value?.tileset?.url;
  });
  #retryAtMs: number | undefined;

  constructor({ session: { link, picture }, viewport, scenery }: Scene) {
    this.#link = link;
    this.#anchor = picture.anchor;
    this.#scenery = scenery;
    const heightPx = (): number => viewport.size.peek().height;
    this.layer = new TilesLayer({ camera: viewport.camera, heightPx, hasCollision: true });
    scenery.obstacles.add(this.layer);
    scenery.addOffscreen((view) => this.#offscreenFor(view));

    effect(() => {
      const shown = this.#shown();
      untracked(() => this.layer.show(shown));
    });
    this.#url.subscribe(() => (this.trouble.value = this.whereabouts.value = this.#retryAtMs = undefined));
    // The tiles of a new address begin to load, and so do those that were waiting for an anchor.
    computed(() => `${this.#url.value} ${!this.#anchor.value}`).subscribe(
      () => (scenery.isLoading.value = !!this.#url.peek()),
    );
    link.tick.subscribe(() => batch(() => this.#readLayer()));
    effect(() => {
      const complaint = this.complaint.value;
      scenery.messages.set(TILESET_MESSAGE, complaint ? { name: this.name.value, text: () => complaint } : undefined);
    });
  }

  retry(): void {
    this.trouble.value = this.#retryAtMs = undefined;
    this.#scenery.isLoading.value = true;
    this.layer.retry();
  }

  /** Sets the anchor on the ground at the tileset's centre. Returns whether it found that ground. */
  async anchorAt(place: TilesetPlace): Promise<boolean> {
    const site = this.#shown()?.site;
    const { anchorOn } = await import("./ground-level.ts");
    const anchor = site && (await anchorOn(site, place));
    if (anchor) await this.#link.stage.setAnchor(anchor);
    return !!anchor;
  }

  /** Makes the tiles' surface around the anchor the venue's terrain. Returns whether those tiles could be loaded. */
  async makeTerrain(widthM: number): Promise<boolean> {
    const site = this.#shown()?.site;
    if (!site?.anchor) return false;
    const { sampleTiles } = await import("./surface-heights.ts");
    const heightsM = await sampleTiles(site, site.anchor, widthM);
    const centre = { latitude: site.anchor.latitude, longitude: site.anchor.longitude };
    if (heightsM) await this.#link.stage.makeTerrain({ body: { heightsM, centre, widthM, isFromTiles: true } });
    return !!heightsM;
  }

  #readLayer(): void {
    const { isLoading, trouble, whereabouts } = this.layer;
    if (whereabouts) this.whereabouts.value = whereabouts;
    if (isLoading && !trouble) return;
    this.trouble.value = trouble;
    this.#scenery.isLoading.value = false;
    if (!trouble || !isWorthRetrying(trouble)) return;
    this.#retryAtMs ??= performance.now() + RETRY_MS;
    if (performance.now() < this.#retryAtMs) return;
    this.#retryAtMs = undefined;
    this.layer.retry();
  }

  #shown(): ShownTileset | undefined {
    const venue = this.#link.venue.value;
    const [anchor, url] = [this.#anchor.value, this.#url.value];
    if (!venue?.tileset || anchor === undefined || !url) return undefined;
    const { errorPx, egm96OffsetM } = venue.tileset;
    const geoidOffsetM = egm96OffsetM === undefined ? venue.tileset.geoidOffsetM : null;
    const egm96At = async ({ latitude, longitude }: LatLon): Promise<number> =>
      (await this.#link.stage.getGeoid({ query: { latitude, longitude } })).geoidOffsetM;
    return {
      site: { url, isRemote: !this.asset.value, anchor, geoidOffsetM, egm96At },
      errorPx,
      timeOfDay: venue.timeOfDay,
    };
  }

  #offscreenFor({ camera, renderer }: OffscreenView): OffscreenScenery {
    const layer = new TilesLayer({ camera, heightPx: () => renderer.domElement.height, hasCollision: false });
    const name = this.name.peek();
    const shown = untracked(() => this.#shown());
    layer.show(shown);
    return {
      layers: [layer],
      loaded: () => layer.loaded(),
      missing() {
        const text = complaintOf(layer.trouble, layer.whereabouts, shown?.site.anchor);
        return text ? [{ name, text }] : [];
      },
      dispose: () => layer.show(undefined),
    };
  }
}

export const tilesOf = perScene((scene) => new TilesState(scene));
