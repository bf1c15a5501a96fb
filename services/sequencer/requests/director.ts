import { json } from "node:stream/consumers";
import { directorChange, pinsChange } from "#contract/api/director-schemas.ts";
import { parseRequest } from "#contract/api/parse-request.ts";
import { stagingMessages } from "#contract/messages/staging.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { etagHeader, idIn, numberIn, type Parts } from "./parts.ts";

const answer = (revision: number, value: object) => ({ headers: etagHeader(revision), json: { revision, ...value } });

/** Answers the requests that read and replace a show's director's rules and its pins. */
export function serveDirector({ staging, files }: Parts): void {
  files.handle("read-director", async ({ query }) => {
    const { revision, value = { rules: null } } = await staging.read(idIn(query), "director");
    return answer(revision, value);
  });

  files.handle("set-director", async ({ query, body }) => {
    const { revision, rules } = parseRequest(directorChange, await json(body));
    const ifRevision = numberIn(query, "ifRevision") ?? revision;
    return answer(await staging.change(idIn(query), "director", ifRevision, () => ({ rules })), { rules });
  });

  files.handle("read-pins", async ({ query }) => {
    const { revision, value = { pins: [] } } = await staging.read(idIn(query), "pins");
    return answer(revision, value);
  });

  files.handle("set-pins", async ({ query, body }) => {
    const { revision, pins } = parseRequest(pinsChange, await json(body));
    const ifRevision = numberIn(query, "ifRevision") ?? revision;
    const saved = await staging.change(idIn(query), "pins", ifRevision, (was, droneIds) => {
      // A pinned drone may have been deleted since, which must not block other edits.
      const pinned = new Set(was?.pins.map(({ droneId }) => droneId));
      const stray = pins.find(({ droneId }) => !droneIds.has(droneId) && !pinned.has(droneId));
      if (stray) throw new RequestFailure(400, stagingMessages.pinHasNoDrone({ id: `${stray.droneId}` }));
      return { pins };
    });
    return answer(saved, { pins });
  });
}
