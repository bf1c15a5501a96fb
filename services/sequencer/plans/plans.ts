import type { Slot } from "../../../lib/api/safety-schemas.ts";
import type { ServiceContext } from "../../../lib/service/service.ts";
import type { ClockMark } from "../../../lib/shows/clock-marks.ts";
import type { Library } from "../library.ts";

export type { ClockMark };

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
