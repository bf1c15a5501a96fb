import { defineEndpoints, SETTING, SHOW_EDIT } from "./define-endpoints.ts";

/** The versions of a show's flight, and which of them is approved. */
export const versionEndpoints = defineEndpoints("Shows", {
  getVersions: {
    route: "GET /shows/:id/revisions",
    summary: "Its versions, newest first, and its approval",
    details: "`{ revisions, approval }`: see [versions](reference/versions.md)",
    role: "viewer",
    schemas: (s) => ({ output: s.showVersions }),
  },
  addVersion: {
    route: "POST /shows/:id/revisions",
    summary: "Replace its flight with a new version, and keep the rest",
    details: "The body and the options are an import's. Answers with the summary, `version` and `changes`",
    ...SHOW_EDIT,
    bodyMode: "file",
    ifMatch: "show",
    status: 201,
    schemas: (s) => ({ query: s.importOptions, output: s.changedShow }),
    audit: {
      addVersion: { en: "replace|replaced {show} with a new version[, “{file}”]", zh: "用新版本[“{file}”]替换{show}" },
    },
  },
  restoreVersion: {
    route: "POST /shows/:id/revisions/:version/restore",
    summary: "Load another of its versions, with the edits that it had",
    ...SHOW_EDIT,
    bodyMode: "ignored",
    ifMatch: "show",
    schemas: (s) => ({ params: { version: s.versionText }, output: s.changedShow }),
    audit: {
      restoreVersion: { en: "restore|restored a version[ ({version})] of {show}", zh: "恢复{show}的版本[ {version}]" },
    },
  },
  deleteVersion: {
    route: "DELETE /shows/:id/revisions/:version",
    summary: "Delete a version that is neither loaded nor approved",
    ...SHOW_EDIT,
    ifMatch: "show",
    schemas: (s) => ({ params: { version: s.versionText }, output: s.showVersions }),
    audit: {
      deleteVersion: { en: "delete|deleted a version[ ({version})] of {show}", zh: "删除{show}的版本[ {version}]" },
    },
  },
  approveVersion: {
    route: "POST /shows/:id/revisions/:version/approve",
    summary: "Approve a version at the show's present placement, in place of any other",
    ...SETTING,
    touches: "show",
    bodyMode: "ignored",
    ifMatch: "show",
    schemas: (s) => ({ params: { version: s.versionText }, output: s.showVersions }),
    audit: {
      approveVersion: { en: "approve|approved a version[ ({version})] of {show}", zh: "批准{show}的版本[ {version}]" },
    },
  },
  withdrawApproval: {
    route: "DELETE /shows/:id/approval",
    summary: "Withdraw its approval",
    ...SETTING,
    touches: "show",
    ifMatch: "show",
    schemas: (s) => ({ output: s.showVersions }),
    audit: { withdrawApproval: { en: "withdraw|withdrew the approval of {show}", zh: "撤回对{show}的批准" } },
  },
});
