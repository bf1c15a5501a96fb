import { defineEndpoints, SHOW_EDIT } from "./define-endpoints.ts";

const TAKE_EDIT = { ...SHOW_EDIT, ifMatch: "staging" } as const;

/** The DMX that a show keeps, and the lighting that a recording holds. */
export const dmxTakeEndpoints = defineEndpoints("Shows", {
  getDmxTake: {
    route: "GET /shows/:id/dmx-take",
    summary: "Its DMX take",
    details: "`{ revision, take, capture }`: see [stored DMX](reference/stored-dmx.md)",
    role: "viewer",
    schemas: (s) => ({ output: s.showDmxTake }),
  },
  deleteDmxTake: {
    route: "DELETE /shows/:id/dmx-take",
    summary: "Delete its DMX take",
    ...TAKE_EDIT,
    bodyMode: "ignored",
    schemas: (s) => ({ output: s.showDmxTake }),
    audit: { deleteDmxTake: { en: "delete|deleted the DMX take of {show}", zh: "删除{show}的 DMX 灯光轨" } },
  },
  downloadDmxTake: {
    route: "GET /shows/:id/dmx-take/file",
    summary: "Download its DMX take",
    role: "viewer",
    hasRawAnswer: true,
  },
  uploadDmxTake: {
    route: "PUT /shows/:id/dmx-take/file",
    summary: "Replace its DMX take with a downloaded one",
    details: "The body is the file",
    ...TAKE_EDIT,
    bodyMode: "file",
    schemas: (s) => ({ output: s.showDmxTake }),
    audit: { uploadDmxTake: { en: "upload|uploaded a DMX take for {show}", zh: "为{show}上传 DMX 灯光轨" } },
  },
  copyDmxTake: {
    route: "POST /shows/:id/dmx-take/from-recording",
    summary: "Replace its DMX take with the DMX in a recording of it",
    ...TAKE_EDIT,
    schemas: (s) => ({ body: s.dmxTakeSource, output: s.showDmxTake }),
    audit: { copyDmxTake: { en: "copy|copied a recording's DMX to {show}", zh: "将录制中的 DMX 复制到{show}" } },
  },
  startDmxCapture: {
    route: "POST /shows/:id/dmx-take/capture",
    summary: "Capture the desk whenever the loaded show plays",
    ...TAKE_EDIT,
    bodyMode: "ignored",
    schemas: (s) => ({ output: s.showDmxTake }),
    audit: { startDmxCapture: { en: "start|started capturing DMX for {show}", zh: "开始为{show}采集 DMX" } },
  },
  saveDmxCapture: {
    route: "POST /shows/:id/dmx-take/capture/save",
    summary: "End the capture, and make it the show's DMX take",
    ...SHOW_EDIT,
    bodyMode: "ignored",
    schemas: (s) => ({ output: s.showDmxTake }),
    audit: { saveDmxCapture: { en: "save|saved the captured DMX of {show}", zh: "保存为{show}采集的 DMX" } },
  },
  discardDmxCapture: {
    route: "DELETE /shows/:id/dmx-take/capture",
    summary: "End the capture, and keep the take as it was",
    ...SHOW_EDIT,
    bodyMode: "ignored",
    schemas: (s) => ({ output: s.showDmxTake }),
    audit: { discardDmxCapture: { en: "discard|discarded the captured DMX of {show}", zh: "放弃为{show}采集的 DMX" } },
  },
  getShowDmx: {
    route: "GET /shows/:id/dmx",
    summary: "The levels at one time of a recording, or of a show's DMX take",
    role: "viewer",
    schemas: (s) => ({ query: s.dmxMomentQuery, output: s.dmxMoment }),
  },
  getDmxBlocks: {
    route: "GET /shows/:id/dmx/blocks",
    summary: "Some seconds of them, packed, for stations",
    role: "viewer",
    hasRawAnswer: true,
    schemas: (s) => ({ query: s.dmxBlocksQuery }),
  },
  getRecordedRigs: {
    route: "GET /shows/:id/rigs",
    tag: "Recordings",
    summary: "The rig as it was during a recording",
    role: "viewer",
    schemas: (s) => ({ output: s.recordedRigs }),
  },
  getRecordedRigFile: {
    route: "GET /shows/:id/rigs/:fileId",
    tag: "Recordings",
    summary: "That rig, or its meshes, for stations",
    role: "viewer",
    hasRawAnswer: true,
    schemas: (s) => ({ params: s.recordedRigParams }),
  },
});
