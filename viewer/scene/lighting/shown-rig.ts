import { computed, effect, type ReadonlySignal, untracked } from "@preact/signals";
import type { Object3D } from "three";
import type { Meshes, Rig } from "#model/lighting/rig.ts";
import type { RigPlacement } from "#model/lighting/transform.ts";
import { siteRigOf } from "#session/rig/site-rig.ts";
import { type Staging, stagingOf } from "#session/staging/staging.ts";
import { StoredLighting } from "#session/staging/stored-lighting.ts";
import { defineStrings } from "#ui/language/strings.ts";
import type { Scene } from "../scene.ts";
import type { AssetMessage } from "../scenery/asset-error.ts";
import type { OffscreenScenery } from "../scenery/scenery.ts";
import type { Sky } from "../sky/sky.ts";
import { FilmedRig } from "./filmed-rig.ts";
import { type LightingSource, lightingNoteOf } from "./lighting-note.ts";
import { RigDrawing } from "./rig-drawing.ts";
import { withoutSet } from "./rig-scenery.ts";

const strings = defineStrings(
  { rig: "Lighting rig", notLoaded: "It could not be loaded. If this lasts, import it again under Rig." },
  { rig: "灯光系统", notLoaded: "无法加载。如果持续如此，请重新导入灯光文件。" },
);

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** The rig in a station's picture and in its videos, and the levels that it follows. */
export class ShownRig {
  readonly #scene: Scene;
  readonly #staging: Staging;
  readonly #stored: StoredLighting;
  readonly #content: ReadonlySignal<{ rig: Rig; meshes: Meshes } | undefined>;
  readonly #placement: ReadonlySignal<RigPlacement | null | undefined>;
  #drawing: RigDrawing | undefined;
  #hadLevels = false;

  constructor(scene: Scene, layer: Object3D) {
    const { session, viewport, scenery, sky } = scene;
    const { link, settings } = session;
    const { loaded, failure } = siteRigOf(session);
    const isWanted = computed(() => settings.current.value.showRig);
    this.#scene = scene;
    this.#staging = stagingOf(session);
    const stored = new StoredLighting(session);
    this.#stored = stored;
    const isSetWanted = computed(() => settings.current.value.showRigSet);
    this.#content = computed(() => {
      const content = isWanted.value ? (stored.isRecorded.value ? stored.content : loaded).value : undefined;
      return content && !isSetWanted.value ? { ...content, rig: withoutSet(content.rig) } : content;
    });
    this.#placement = computed(() => (stored.isRecorded.value ? stored.placement.value : link.venue.value?.rig));

    const isDrawn = computed(() => isWanted.value && !!loaded.value);
    effect(() => (isDrawn.value ? untracked(() => link.dmx.watch()) : undefined));
    this.#staging.levelSources.desk = () => (link.dmx.levels.peek().size > 0 ? link.dmx.levels.peek() : undefined);
    effect(() => {
      const content = this.#content.value;
      const drawing = content && new RigDrawing(content.rig, content.meshes, sky);
      this.#drawing = drawing;
      if (drawing) layer.add(drawing.object);
      return () => drawing?.dispose();
    });
    effect(() => {
      const [content, placement] = [this.#content.value, this.#placement.value];
      if (content && placement) this.#drawing?.place(placement);
      viewport.invalidate();
    });
    effect(() => scenery.messages.set("rig", isWanted.value && failure.value ? notLoaded() : undefined));
    scenery.addOffscreen((_, sky) => this.#offscreen(sky));
  }

  /** Returns whether the picture has changed. */
  update(): boolean {
    const { link, settings } = this.#scene.session;
    if (settings.current.peek().showRig) this.#stored.update();
    const levels = this.#drawing && this.#staging.levels();
    const isDesk = levels === link.dmx.levels.peek() && levels.size > 0;
    lightingNoteOf(this.#scene).value = this.#noteOf(isDesk);
    if (!levels && !this.#hadLevels) return false;
    this.#hadLevels = !!levels;
    const isStored = this.#stored.isRecorded.peek() || this.#stored.hasTake;
    // A desk's strobes go on while the show is paused. Every station has the gateway's clock.
    const timeS = isDesk ? link.stage.now() / 1000 : isStored ? this.#stored.timeS() : this.#staging.timeS();
    return this.#drawing?.show(levels, strobeTime(timeS)) ?? false;
  }

  #noteOf(isDesk: boolean): LightingSource | undefined {
    const stored = this.#stored;
    if (!isDesk && stored.hasFailed) return "unloaded";
    if (!this.#drawing) return undefined;
    if (stored.isRecorded.peek()) return "recording";
    return stored.hasTake ? (isDesk ? "deskOverTake" : "take") : undefined;
  }

  #offscreen(sky: Sky): OffscreenScenery {
    const { session } = this.#scene;
    const { link, settings } = session;
    const [content, placement] = [siteRigOf(session).loaded.peek(), link.venue.peek()?.rig];
    const { showRig, showRigSet } = settings.current.peek();
    const rig = new FilmedRig(link.stage, sky, { content, placement, levels: link.dmx.levels.peek(), showRigSet });
    return {
      layers: [{ object: rig.object, update: (nowMs) => rig.show(strobeTime(nowMs / 1000)) }],
      loaded: async (moment) => (moment && showRig ? rig.load(moment) : undefined),
      missing: () => (rig.isLacking ? [notLoaded()] : []),
      dispose: () => rig.dispose(),
    };
  }
}

function notLoaded(): AssetMessage {
  return { name: strings().rig, text: () => strings().notLoaded };
}

function strobeTime(timeS: number | undefined): number | null {
  return reducedMotion.matches ? null : (timeS ?? null);
}
