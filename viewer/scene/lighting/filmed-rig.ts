import { Object3D } from "three";
import type { Api, ShowSummary } from "#client/index.ts";
import type { RecordedRigs } from "#contract/api/dmx-take-schemas.ts";
import type { DmxLevels } from "#contract/stream/dmx-levels.ts";
import type { RigPlacement } from "#model/lighting/transform.ts";
import { DMX_TAKE } from "#session/staging/dmx-take-part.ts";
import { fetchRecordedRig, type RigContent, rigAt } from "#session/staging/recorded-rigs.ts";
import { StoredLevels } from "#session/staging/stored-levels.ts";
import type { FilmedMoment } from "../scenery/scenery.ts";
import type { Sky } from "../sky/sky.ts";
import { RigDrawing } from "./rig-drawing.ts";
import { withoutSet } from "./rig-scenery.ts";

/** The site's rig and a desk's levels as a video begins. It is not made in real time, so it holds them. */
export interface PresentRig {
  content: RigContent | undefined;
  placement: RigPlacement | null | undefined;
  levels: DmxLevels | undefined;
  showRigSet: boolean;
}

/** The rig in a video. A recording brings its own, with its levels, and a show its DMX take. */
export class FilmedRig {
  readonly object = new Object3D();
  /** Whether any frame so far has lacked its rig or its levels. */
  isLacking = false;
  readonly #api: Api;
  readonly #sky: Sky;
  readonly #present: PresentRig;
  readonly #cancel = new AbortController();
  #own: Promise<{ rigs?: RecordedRigs; levels?: StoredLevels }> | undefined;
  #drawn: { id: string; drawing: RigDrawing } | undefined;
  #levels: DmxLevels | undefined;

  constructor(api: Api, sky: Sky, present: PresentRig) {
    this.#api = api;
    this.#sky = sky;
    this.#present = present;
  }

  async load({ show, timeS }: FilmedMoment): Promise<void> {
    try {
      this.#own ??= this.#ownOf(show);
      const { rigs, levels } = await this.#own;
      const { content, placement } = this.#present;
      const recorded = rigs && rigAt(rigs, timeS);
      if (recorded) await this.#draw(recorded.id, recorded, () => fetchRecordedRig(this.#api, show.id, recorded));
      else if (rigs || !placement) this.#clear();
      else if (content) await this.#draw("site", placement, () => content);
      else this.isLacking = true;
      this.#levels = levels && this.#drawn ? await levels.exactlyAt(timeS) : this.#present.levels;
    } catch {
      this.#levels = undefined;
      this.isLacking = true;
    }
  }

  show(strobeTimeS: number | null): boolean {
    return this.#drawn?.drawing.show(this.#levels, strobeTimeS) ?? false;
  }

  dispose(): void {
    this.#cancel.abort();
    this.#clear();
  }

  async #ownOf(show: ShowSummary): Promise<{ rigs?: RecordedRigs; levels?: StoredLevels }> {
    const levels = new StoredLevels(this.#api, show.id);
    if (show.staging.rig) return { levels, ...(await this.#api.getRecordedRigs({ params: { id: show.id } })) };
    return (await DMX_TAKE.ofShow(this.#api, show, this.#cancel.signal)) ? { levels } : {};
  }

  async #draw(id: string, placement: RigPlacement, contentOf: () => RigContent | Promise<RigContent>): Promise<void> {
    if (this.#drawn?.id !== id) {
      this.#clear();
      const { rig, meshes } = await contentOf();
      this.#cancel.signal.throwIfAborted();
      const shown = this.#present.showRigSet ? rig : withoutSet(rig);
      this.#drawn = { id, drawing: new RigDrawing(shown, meshes, this.#sky) };
      this.object.add(this.#drawn.drawing.object);
    }
    this.#drawn.drawing.place(placement);
  }

  #clear(): void {
    this.#drawn?.drawing.dispose();
    this.object.clear();
    this.#drawn = undefined;
  }
}
