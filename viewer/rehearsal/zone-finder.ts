import { computed, type ReadonlySignal, signal } from "@preact/signals";
import type { DropZone, FoundDropZone, ShowSummary } from "#client/index.ts";
import { Mutex } from "#core/time/mutex.ts";
import { checkerOf } from "../safety/check/checker.ts";
import { isSame } from "../safety/is-same.ts";
import { limitBookOf } from "../safety/limits/limit-book.ts";
import { perStation } from "../shell/per-station.ts";
import type { Station } from "../station.ts";
import { deskOf } from "./desk.ts";

export interface Found extends FoundDropZone {
  showId: string;
}

/** The chosen show's drop zone, whichever station found it. It finds one at a time. */
class ZoneFinder {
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
  /** An answer to a reading must not overtake a later change. */
  readonly #mutex = new Mutex();
  readonly #station: Station;

  constructor(station: Station) {
    const desk = deskOf(station);
    this.#station = station;
    this.found = computed(() => (this.#last.value?.showId === desk.show()?.id ? this.#last.value : undefined));
    this.outdatedBy = computed(() => {
      if (!this.found.value) return undefined;
      const { zone, showId, revision, fences } = this.found.value;
      if (!isSame(limitBookOf(station).of(showId)?.fences, fences)) return "fences";
      if (desk.show()?.revision !== revision) return "show";
      // A zone holds the landings of every seed.
      const conditions = { ...desk.form.value.conditions, seed: zone.conditions.seed };
      return isSame(conditions, zone.conditions) ? undefined : "conditions";
    });
  }

  /** Takes up the stored one, and the fences that it is held against. */
  read(showId: string): Promise<void> {
    const station = this.#station;
    return this.#mutex.run(async () => {
      const { found } = await station.link.stage.getDropZone(showId);
      const last = found ? { ...found, showId } : undefined;
      if (found) await limitBookOf(station).read(showId);
      if (isSame(last, this.#last.peek())) return;
      if (found) await deskOf(station).suggest(found.zone.conditions);
      this.#last.value = last;
    });
  }

  /** Gives the zone if it is now drawn. Cancelling drops the request, which ends the job. */
  async find(show: ShowSummary): Promise<DropZone | undefined> {
    if (this.work.value) return undefined;
    const station = this.#station;
    const desk = deskOf(station);
    const { conditions } = desk.form.value;
    const cancel = new AbortController();
    desk.chosenId.value = show.id;
    this.work.value = { show, cancel };
    this.error.value = undefined;
    try {
      await station.link.stage.findDropZone(show.id, conditions, { signal: cancel.signal });
      checkerOf(station).noteChange(show.id, "site");
      await this.read(desk.show()?.id ?? show.id);
      this.isShown.value = true;
      return desk.show()?.id === show.id ? this.found.value?.zone : undefined;
    } catch (error) {
      if (!cancel.signal.aborted) this.error.value = error;
      return undefined;
    } finally {
      this.work.value = undefined;
    }
  }

  async forget(showId: string): Promise<void> {
    await this.#station.link.stage.forgetDropZone(showId);
    checkerOf(this.#station).noteChange(showId, "site");
    await this.read(showId);
  }
}

export const zoneFinderOf = perStation((station) => new ZoneFinder(station));
