import { json } from "node:stream/consumers";
import { parseRequest } from "#contract/api/parse-request.ts";
import {
  effectChange,
  newEffects,
  type PyroEdit,
  type PyroEditResult,
  pyroEdit,
  type ShowPyro,
  type StoredPyro,
} from "#contract/api/pyro-schemas.ts";
import { playingSections } from "#model/curves/curve-player.ts";
import { adding, applyEdit, changing } from "#model/pyro/edits.ts";
import { NO_PYRO, presentEffects } from "#model/pyro/effects.ts";
import { jsonChunks, yielding } from "../curve-store/yielding-streams.ts";
import { etagHeader, idIn, numberIn, type Parts } from "./parts.ts";

/** Answers the requests that list and edit a show's pyro effects. */
export function servePyro({ curves, staging, files }: Parts): void {
  files.handle("list-effects", async ({ query }) => {
    const { revision, value } = await staging.read(idIn(query), "pyro");
    const sections = value ? playingSections(await curves.showOf(idIn(query))) : [];
    const effects = presentEffects(value ?? NO_PYRO, new Set(sections.map(({ droneId }) => droneId)));
    return { headers: etagHeader(revision), body: yielding(jsonChunks({ revision, effects } satisfies ShowPyro)) };
  });

  type EditOf = (pyro: StoredPyro, body: unknown, effectId: number) => PyroEdit;
  const editor = (name: string, status: number, editOf: EditOf): void =>
    files.handle(name, async ({ query, body }) => {
      const given = await json(body);
      let outcome: Omit<PyroEditResult, "revision"> | undefined;
      const ifRevision = numberIn(query, "ifRevision");
      const revision = await staging.change(idIn(query), "pyro", ifRevision, (was = NO_PYRO, droneIds) => {
        const edit = editOf(was, given, Number(query.get("effectId")));
        const { pyro, undo } = applyEdit(was, edit, droneIds);
        outcome = { effectIds: edit.put?.map(({ id }) => id) ?? [], undo };
        return pyro;
      });
      return { status, headers: etagHeader(revision), json: { revision, ...outcome } };
    });

  editor("add-effects", 201, (pyro, body) => adding(pyro, parseRequest(newEffects, body)));
  editor("change-effect", 200, (pyro, body, effectId) => changing(pyro, effectId, parseRequest(effectChange, body)));
  editor("remove-effect", 200, (_pyro, _body, effectId) => ({ remove: [effectId] }));
  editor("edit-effects", 200, (_pyro, body) => parseRequest(pyroEdit, body));
}
