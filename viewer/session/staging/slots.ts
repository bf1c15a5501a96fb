// A show's cameras and pins name drones by their ids in it. Real aircraft may fly those under other ids.
import { computed } from "@preact/signals";
import type { Slot } from "#client/index.ts";
import { perSession } from "../session.ts";
import { type StagingPart, stagingOf } from "./staging.ts";

const SLOTS: StagingPart<Slot[]> = {
  ofShow: async (api, { id, kind }) => (kind === "curves" ? (await api.getSlots(id)).slots : undefined),
};

/** Undefined while the show itself is played back. */
export const slotsOf = perSession((session) =>
  computed(() => (session.picture.hasPlan.value ? stagingOf(session).part(SLOTS).value : undefined)),
);
