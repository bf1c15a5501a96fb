import type { Slot } from "../../../lib/api/safety-schemas.ts";
import type { ServiceContext } from "../../../lib/service/service.ts";
import type { Library } from "../library.ts";

/** At `recordingS` the plan's clock read `planS`, and ran on at `rate` (0 while paused) until the next mark. */
export interface ClockMark {
  recordingS: number;
  planS: number;
  rate: number;
}

/** What a recording is compared with. */
export interface FlownPlan {
  showId: string;
  /** By time, and at least one. Before the first, there is nothing to compare. */
  marks: ClockMark[];
  slots: Slot[];
}

/** Which aircraft flies each slot of a show, and which show each recording flew. */
export class Plans {
  constructor(_context: ServiceContext, _library: Library) {}

  /** Unset if it has none, or that show has been deleted. */
  async planOf(_recordingId: string): Promise<FlownPlan | undefined> {
    return undefined;
  }
}
