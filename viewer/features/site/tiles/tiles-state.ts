import { computed, effect, signal, untracked } from "@preact/signals";
import type { GeoPoint } from "#core/geo/stage-projection.ts";
import { perScene, type Scene } from "#scene/scene.ts";
import type { OffscreenScenery, OffscreenView } from "#scene/scenery/scenery.ts";
import type { Link } from "#session/link/link.ts";
import { formatCount } from "#ui/language/quantities.ts";
import type { Trouble } from "./open-tileset.ts";
import { strings } from "./strings.ts";
import { type ShownTileset, TilesLayer } from "./tiles-layer.ts";

/** The venue's tileset in the live scene. */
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
  /** Why some or all of it is not drawn. */
  readonly complaint = computed(() => {
    if (this.#link.venue.value?.tileset && this.#anchor.value === null) return strings().needsAnchor;
    return this.#trouble.value && describeTrouble(this.#trouble.value);
  });
  readonly #link: Link;
  /** Null if none is set, and undefined until first received. It is kept while offline. */
  readonly #anchor = signal<GeoPoint | null | undefined>();
  readonly #trouble = signal<Trouble | undefined>();

  constructor(scene: Scene) {
    const { link } = scene.session;
    const { viewport, scenery } = scene;
    this.#link = link;
    this.layer = new TilesLayer({
      camera: viewport.camera,
      heightPx: () => viewport.size.peek().height,
      hasCollision: true,
      report: (trouble) => (this.#trouble.value = trouble),
    });
    scenery.obstacles.add(this.layer);
    scenery.addOffscreen((view) => this.#offscreenFor(view));

    link.stage.on("status", ({ anchor: { isSet, ...place }, heartbeatTimeoutS }) => {
      // A gateway that has not heard from state knows no anchor either.
      if (heartbeatTimeoutS === 0) return;
      const anchor = isSet ? place : null;
      if (JSON.stringify(anchor) !== JSON.stringify(this.#anchor.peek())) this.#anchor.value = anchor;
    });
    effect(() => {
      const shown = this.#shown();
      untracked(() => this.layer.show(shown));
    });
    effect(() => {
      const complaint = this.complaint.value;
      scenery.messages.set("tileset", complaint ? { name: this.name.value, text: () => complaint } : undefined);
    });
  }

  #shown(): ShownTileset | undefined {
    const venue = this.#link.venue.value;
    const anchor = this.#anchor.value;
    const asset = this.asset.value;
    const url = asset ? this.#link.stage.assetUrl(asset) : venue?.tileset?.url;
    if (!venue?.tileset || !anchor || !url) return undefined;
    const { errorPx, geoidOffsetM } = venue.tileset;
    return { site: { url, isRemote: !asset, anchor, geoidOffsetM }, errorPx, timeOfDay: venue.timeOfDay };
  }

  #offscreenFor({ camera, renderer }: OffscreenView): OffscreenScenery {
    let trouble: Trouble | undefined;
    const layer = new TilesLayer({
      camera,
      heightPx: () => renderer.domElement.height,
      hasCollision: false,
      report: (latest) => (trouble = latest),
    });
    layer.show(untracked(() => this.#shown()));
    return {
      layers: [layer],
      loaded: () => layer.loaded(),
      missing: () =>
        [trouble ?? []].flat().map((cause) => ({ name: this.name.peek(), text: () => describeTrouble(cause) })),
      dispose: () => layer.show(undefined),
    };
  }
}

export const tilesOf = perScene((scene) => new TilesState(scene));

function describeTrouble(trouble: Trouble): string {
  const { troubles } = strings();
  if (trouble.kind === "far") return troubles.far(formatCount(Math.round(trouble.distanceKm)));
  return trouble.kind === "unreadable" || trouble.kind === "brokenTiles"
    ? troubles[trouble.kind](trouble.httpStatus)
    : troubles[trouble.kind];
}
