import { z } from "zod";
import { type Slot, slot } from "../../../lib/api/safety-schemas.ts";
import type { ServiceContext } from "../../../lib/service/service.ts";
import type { ClockMark } from "../../../lib/shows/clock-marks.ts";
import type { Library } from "../library.ts";
import { ShowNotes } from "../show-notes.ts";

export type { ClockMark };

/** What a recording is compared with. */
export interface FlownPlan {
  showId: string;
  /** By time, and at least one. Before the first, there is nothing to compare. */
  marks: ClockMark[];
  slots: Slot[];
}

const mark = z.object({ recordingS: z.number(), planS: z.number().nullable(), rate: z.number() });
const flownPlan = z.object({ showId: z.string(), marks: z.array(mark).min(1), slots: z.array(slot) });

/** Which aircraft flies each slot of a show, and which show each recording flew. */
export class Plans {
  readonly #library: Library;
  readonly #slots: ShowNotes<Slot[]>;
  readonly #flown: ShowNotes<FlownPlan | null>;

  constructor({ data }: Pick<ServiceContext, "data">, library: Library) {
    this.#library = library;
    this.#slots = new ShowNotes(data, library, "slots", z.array(slot));
    this.#flown = new ShowNotes(data, library, "plans", flownPlan.nullable());
  }

  async slotsOf(showId: string): Promise<Slot[]> {
    return (await this.#slots.read(showId)) ?? [];
  }

  setSlots(showId: string, slots: Slot[]): Promise<Slot[]> {
    return this.#slots.change(showId, () => slots.toSorted((a, b) => a.slot - b.slot));
  }

  /** Unset if it has none, or that show has been deleted. */
  async planOf(recordingId: string): Promise<FlownPlan | undefined> {
    const plan = await this.#flown.read(recordingId);
    return plan && this.#library.has(plan.showId) ? plan : undefined;
  }

  /** With the show's slot table as it is now, since other aircraft may fly that show tomorrow. */
  async setPlan(recordingId: string, plan: Omit<FlownPlan, "slots"> | null): Promise<void> {
    const flown = plan && { ...plan, slots: await this.slotsOf(plan.showId) };
    await this.#flown.change(recordingId, () => flown);
  }

  onSlotsChange(listener: (showId: string) => void): void {
    this.#slots.onChange(listener);
  }

  onPlanChange(listener: (recordingId: string) => void): void {
    this.#flown.onChange(listener);
  }
}
