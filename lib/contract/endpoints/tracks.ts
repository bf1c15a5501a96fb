import { defineEndpoints, SHOW_EDIT } from "./define-endpoints.ts";

/** Parsing a long body would hold up the stream, so the sequencer does. */
const TRACK_EDIT = { ...SHOW_EDIT, bodyMode: "jsonStream", ifMatch: "show" } as const;

/** The tracks and sections of a show of curves. */
export const trackEndpoints = defineEndpoints("Shows", {
  getTracks: {
    route: "GET /shows/:id/tracks",
    summary: "Its tracks and their drones",
    details:
      "Tracks are numbered from 0 in their order. `idShift`, if present, is all that changes of `firstId` have added to the drones' ids. `editedRevision`, if present, is the last revision that edited tracks or keys",
    role: "viewer",
    ifMatch: "show",
    schemas: (s) => ({ output: s.trackList }),
  },
  addTrack: {
    route: "POST /shows/:id/tracks",
    summary: "Add a track",
    details: "It goes last, unless `index` says where",
    ...TRACK_EDIT,
    status: 201,
    schemas: (s) => ({ body: s.newTrack, output: s.showSummary }),
    audit: { addTrack: { en: "add|added a track to {show}", zh: "向{show}添加轨道" } },
  },
  patchTrack: {
    route: "PATCH /shows/:id/tracks/:track",
    summary: "Rename a track",
    ...TRACK_EDIT,
    schemas: (s) => ({ params: s.trackParams, body: s.trackChange, output: s.showSummary }),
    audit: { renameTrack: { en: "rename|renamed {track} of {show}", zh: "重命名{show}的{track}" } },
  },
  deleteTrack: {
    route: "DELETE /shows/:id/tracks/:track",
    summary: "Remove a track",
    ...TRACK_EDIT,
    schemas: (s) => ({ params: s.trackParams, output: s.showSummary }),
    audit: { deleteTrack: { en: "delete|deleted {track} of {show}", zh: "删除{show}的{track}" } },
  },
  getSections: {
    route: "GET /shows/:id/tracks/:track/sections",
    summary: "A page of a track's sections",
    details: "Each has its key times",
    role: "viewer",
    ifMatch: "show",
    schemas: (s) => ({
      params: s.trackParams,
      query: s.z.object({
        offset: s.integerText(0, s.MAX_DRONES).default(0),
        limit: s.integerText(1, s.MAX_DRONES).default(200),
      }),
      output: s.sectionRows,
    }),
  },
  addSection: {
    route: "POST /shows/:id/tracks/:track/sections",
    summary: "Add a drone's section",
    details: "409 if the track already holds the drone",
    ...TRACK_EDIT,
    status: 201,
    schemas: (s) => ({ params: s.trackParams, body: s.section, output: s.showSummary }),
    audit: { addSection: { en: "add|added a drone to {show}", zh: "向{show}添加无人机" } },
  },
  getSection: {
    route: "GET /shows/:id/tracks/:track/sections/:droneId",
    summary: "A section with its keys",
    role: "viewer",
    ifMatch: "show",
    schemas: (s) => ({ params: s.sectionParams, output: s.revisedSection }),
  },
  patchSection: {
    route: "PATCH /shows/:id/tracks/:track/sections/:droneId",
    summary: "Replace curves, or arm it",
    details: "Each curve that is given is replaced whole; an empty list removes it",
    ...TRACK_EDIT,
    schemas: (s) => ({ params: s.sectionParams, body: s.sectionChange, output: s.showSummary }),
    audit: { changeSection: { en: "edit|edited {drones} in {show}", zh: "编辑{show}中的{drones}" } },
  },
  deleteSection: {
    route: "DELETE /shows/:id/tracks/:track/sections/:droneId",
    summary: "Remove a section",
    ...TRACK_EDIT,
    schemas: (s) => ({ params: s.sectionParams, output: s.showSummary }),
    audit: {
      deleteSection: { en: "remove|removed {drones} from a track of {show}", zh: "从{show}的轨道中移除{drones}" },
    },
  },
  editKeys: {
    route: "PATCH /shows/:id/keys",
    summary: "Move, scale, reshape or delete keys",
    details: "Of many drones over a range of time, as [one edit](reference/curves.md#editing-many-keys)",
    ...SHOW_EDIT,
    ifMatch: "show",
    schemas: (s) => ({ body: s.keyEdit, output: s.keyEditResult }),
    audit: { editKeys: { en: "edit|edited keys of {show}", zh: "编辑{show}的关键帧" } },
  },
  undoKeyEdit: {
    route: "POST /shows/:id/keys/undo",
    summary: "Undo such an edit",
    details: "`revision` is the one that it answered. Undoing an undo redoes the edit",
    ...SHOW_EDIT,
    ifMatch: "show",
    schemas: (s) => ({ body: s.keyEditUndo, output: s.keyEditResult }),
    audit: { undoKeyEdit: { en: "undo|undid a change to keys of {show}", zh: "撤销对{show}关键帧的更改" } },
  },
});
