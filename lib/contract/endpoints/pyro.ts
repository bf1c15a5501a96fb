import { defineEndpoints, SHOW_EDIT } from "./define-endpoints.ts";

const PYRO_EDIT = { ...SHOW_EDIT, ifMatch: "staging" } as const;

/** A show's pyrotechnic effects, which are only drawn. */
export const pyroEndpoints = defineEndpoints("Shows", {
  getPyro: {
    route: "GET /shows/:id/pyro",
    summary: "Its pyro effects, by time",
    details: "`{ revision, effects }`: see [pyro](reference/pyro-effects.md)",
    role: "viewer",
    schemas: (s) => ({ output: s.showPyro }),
  },
  addEffects: {
    route: "POST /shows/:id/pyro",
    summary: "Add an effect on a drone, on each of many, or on the ground",
    ...PYRO_EDIT,
    status: 201,
    schemas: (s) => ({ body: s.newEffects, output: s.pyroEditResult }),
    audit: { addEffects: { en: "add|added pyro effects to {show}", zh: "为{show}添加烟火效果" } },
  },
  patchEffect: {
    route: "PATCH /shows/:id/pyro/:effectId",
    summary: "Change an effect",
    ...PYRO_EDIT,
    schemas: (s) => ({ params: s.effectParams, body: s.effectChange, output: s.pyroEditResult }),
    audit: { changeEffect: { en: "change|changed a pyro effect of {show}", zh: "更改{show}的一个烟火效果" } },
  },
  deleteEffect: {
    route: "DELETE /shows/:id/pyro/:effectId",
    summary: "Delete an effect",
    ...PYRO_EDIT,
    schemas: (s) => ({ params: s.effectParams, output: s.pyroEditResult }),
    audit: { deleteEffect: { en: "delete|deleted a pyro effect of {show}", zh: "删除{show}的一个烟火效果" } },
  },
  editPyro: {
    route: "POST /shows/:id/pyro/edits",
    summary: "Replace and delete many effects at once, or undo an edit",
    ...PYRO_EDIT,
    schemas: (s) => ({ body: s.pyroEdit, maxBodyBytes: 32 * 2 ** 20, output: s.pyroEditResult }),
    audit: { editPyro: { en: "edit|edited the pyro effects of {show}", zh: "编辑{show}的烟火效果" } },
  },
});
