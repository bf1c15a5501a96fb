import { BODY_LIMITS, tooLarge } from "#contract/api/editing-schemas.ts";
import type { trackEndpoints } from "#contract/endpoints/tracks.ts";
import type { Bus } from "#runtime/bus/bus.ts";
import { forwarder, type Handlers } from "./handler.ts";

export function trackHandlers(bus: Bus): Handlers<typeof trackEndpoints> {
  const sequencer = forwarder(bus, "sequencer");
  const edit = (to: string) => sequencer(to, [BODY_LIMITS.edit, tooLarge("edit")]);
  return {
    getTracks: sequencer("list-tracks"),
    addTrack: edit("add-track"),
    patchTrack: edit("change-track"),
    deleteTrack: sequencer("remove-track"),
    getSections: sequencer("list-sections"),
    addSection: edit("add-section"),
    getSection: sequencer("get-section"),
    patchSection: edit("change-section"),
    deleteSection: sequencer("remove-section"),
    editKeys: sequencer("edit-keys"),
    undoKeyEdit: sequencer("undo-key-edit"),
  };
}
