// A track names drones by their ids in the show. Real aircraft may fly those under other ids.
import { computed } from "@preact/signals";
import type { Slot } from "#client/index.ts";
import { perSession } from "#session/session.ts";
import { type StagingPart, stagingOf } from "#session/staging/staging.ts";

const SLOTS: StagingPart<Slot[]> = {
  ofShow: async (api, { id, kind }) => (kind === "curves" ? (await api.getSlots(id)).slots : undefined),
};

/** Undefined while the show itself is played back. */
export const slotsOf = perSession((session) =>
  computed(() => (session.picture.hasPlan.value ? stagingOf(session).part(SLOTS).value : undefined)),
);
