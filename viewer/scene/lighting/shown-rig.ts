import { computed, effect, type ReadonlySignal, untracked } from "@preact/signals";
import type { Object3D } from "three";
import type { Meshes, Rig } from "#model/lighting/rig.ts";
import type { RigPlacement } from "#model/lighting/transform.ts";
import { siteRigOf } from "#session/rig/site-rig.ts";
import { type Staging, stagingOf } from "#session/staging/staging.ts";
import { defineStrings } from "#ui/language/strings.ts";
import type { Scene } from "../scene.ts";
import type { AssetMessage } from "../scenery/asset-error.ts";
import type { OffscreenScenery } from "../scenery/scenery.ts";
import type { Sky } from "../sky/sky.ts";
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
    const isSetWanted = computed(() => settings.current.value.showRigSet);
    this.#content = computed(() => {
      const content = isWanted.value ? loaded.value : undefined;
      return content && !isSetWanted.value ? { ...content, rig: withoutSet(content.rig) } : content;
    });
    this.#placement = computed(() => link.venue.value?.rig);

    const isDrawn = computed(() => !!this.#content.value);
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
    const levels = this.#drawing && this.#staging.levels();
    if (!levels && !this.#hadLevels) return false;
    this.#hadLevels = !!levels;
    const { link } = this.#scene.session;
    // A desk's strobes go on while the show is paused. Every station has the gateway's clock.
    const timeS = levels === link.dmx.levels.peek() ? link.stage.now() / 1000 : this.#staging.timeS();
    return this.#drawing?.show(levels, strobeTime(timeS)) ?? false;
  }

  /** A video is not made in real time, so it holds the levels that it began with. */
  #offscreen(sky: Sky): OffscreenScenery {
    const [content, placement] = [this.#content.peek(), this.#placement.peek()];
    const isLacking = placement && !content && this.#scene.session.settings.current.peek().showRig;
    const drawing = content && new RigDrawing(content.rig, content.meshes, sky);
    if (placement) drawing?.place(placement);
    const levels = this.#staging.levels();
    return {
      layers: drawing
        ? [{ object: drawing.object, update: (nowMs) => drawing.show(levels, strobeTime(nowMs / 1000)) }]
        : [],
      async loaded() {},
      missing: () => (isLacking ? [notLoaded()] : []),
      dispose: () => drawing?.dispose(),
    };
  }
}

function notLoaded(): AssetMessage {
  return { name: strings().rig, text: () => strings().notLoaded };
}

function strobeTime(timeS: number | undefined): number | null {
  return reducedMotion.matches ? null : (timeS ?? null);
}
