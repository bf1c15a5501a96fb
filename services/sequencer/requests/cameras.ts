import { json } from "node:stream/consumers";
import { isDeepStrictEqual } from "node:util";
import { cameraTrack, type ShowCamera } from "#contract/api/camera-schemas.ts";
import { parseRequest } from "#contract/api/parse-request.ts";
import { stagingMessages } from "#contract/messages/staging.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { droneIdsOf, NO_TRACK } from "#model/cameras/track.ts";
import { etagHeader, idIn, numberIn, type Parts } from "./parts.ts";

/** Answers the requests that read and replace a show's camera track. */
export function serveCameras({ staging, files }: Parts): void {
  files.handle("read-cameras", async ({ query }) => {
    const { revision, value } = await staging.read(idIn(query), "cameras");
    return { headers: etagHeader(revision), json: value ?? NO_TRACK };
  });

  files.handle("set-cameras", async ({ query, body }) => {
    const track = parseRequest(cameraTrack, await json(body));
    const ifRevision = numberIn(query, "ifRevision");
    const revision = await staging.change(idIn(query), "cameras", ifRevision, (was = NO_TRACK, droneIds) => {
      for (const camera of track.cameras) {
        const former = was.cameras.find(({ id }) => id === camera.id);
        // Its drone may have been deleted since, which must not block other edits.
        if (isDeepStrictEqual(camera, former)) continue;
        checkDrones(camera, droneIds);
        // Or the next version's file would undo the change.
        if (former) delete camera.isFromFile;
      }
      return track;
    });
    return { headers: etagHeader(revision), json: track };
  });
}

function checkDrones(camera: ShowCamera, droneIds: ReadonlySet<number>): void {
  const ids = droneIdsOf(camera);
  if (ids.length === 0 || ids.some((id) => droneIds.has(id))) return;
  throw new RequestFailure(400, stagingMessages.cameraHasNoDrone({ name: camera.name, id: `${ids[0]}` }));
}
