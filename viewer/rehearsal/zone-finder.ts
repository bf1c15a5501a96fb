import { computed, type ReadonlySignal, signal } from "@preact/signals";
import type { DropZone, Fence, ShowSummary } from "../../client/index.ts";
import { isSame } from "../safety/is-same.ts";
import { limitBookOf } from "../safety/limits/limit-book.ts";
import { perStation } from "../shell/per-station.ts";
import type { Station } from "../station.ts";
import { deskOf } from "./desk.ts";

/** A drop zone, and what it was found from. */
export interface Found {
  zone: DropZone;
  show: ShowSummary;
  fences: Fence[];
}

/** This station's drop zone. It finds one at a time, and keeps the last. */
export class ZoneFinder {
  readonly work = signal<{ show: ShowSummary; cancel: AbortController } | undefined>();
  readonly error = signal<unknown>();
  readonly isShown = signal(true);
  /** Undefined while another show is chosen. */
  readonly found: ReadonlySignal<Found | undefined>;
  /** What is on the ground. */
  readonly drawn = computed(() => (this.isShown.value ? this.found.value : undefined));
  /** What has changed since it was found, if anything has. */
  readonly outdatedBy: ReadonlySignal<"fences" | "show" | "conditions" | undefined>;
  readonly #last = signal<Found | undefined>();
  readonly #station: Station;

  constructor(station: Station) {
    const desk = deskOf(station);
    this.#station = station;
    this.found = computed(() => (this.#last.value?.show.id === desk.show()?.id ? this.#last.value : undefined));
    this.outdatedBy = computed(() => {
      if (!this.found.value) return undefined;
      const { zone, show, fences } = this.found.value;
      if (!isSame(limitBookOf(station).of(show.id)?.fences, fences)) return "fences";
      if (desk.show()?.revision !== show.revision) return "show";
      return isSame(desk.form.value.conditions, zone.conditions) ? undefined : "conditions";
    });
  }

  /** Cancelling drops the request, which ends the job. */
  async find(show: ShowSummary): Promise<void> {
    if (this.work.value) return;
    const station = this.#station;
    const { chosenId, form } = deskOf(station);
    const { conditions } = form.value;
    const cancel = new AbortController();
    chosenId.value = show.id;
    this.work.value = { show, cancel };
    this.error.value = undefined;
    try {
      const { fences } = await limitBookOf(station).read(show.id);
      const zone = await station.link.stage.findDropZone(show.id, conditions, { signal: cancel.signal });
      this.#last.value = { zone, show, fences };
      this.isShown.value = true;
    } catch (error) {
      if (!cancel.signal.aborted) this.error.value = error;
    }
    this.work.value = undefined;
  }

  async forget(showId: string): Promise<void> {
    await this.#station.link.stage.forgetDropZone(showId);
    if (this.#last.value?.show.id === showId) this.#last.value = undefined;
  }
}

export const zoneFinderOf = perStation((station) => new ZoneFinder(station));
