import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Readable } from "node:stream";
import { json } from "node:stream/consumers";
import type { z } from "zod";
import { demoRigRequest } from "#contract/api/demo-schemas.ts";
import { parseRequest } from "#contract/api/parse-request.ts";
import * as schemas from "#contract/api/rig-schemas.ts";
import { sizeText } from "#contract/limits/import-limits.ts";
import { RIG_LIMITS } from "#contract/limits/rig-file-limits.ts";
import { UNNAMED_FILE } from "#contract/messages/built-in-names.ts";
import { rigMessages } from "#contract/messages/rig.ts";
import { distinctWarnings, warningFields } from "#contract/messages/warnings.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { demoRig, demoRigPlacement } from "#engines/demo/staging/rig.ts";
import { BUILT_IN_PROFILES } from "#model/lighting/built-in-profiles.ts";
import { packMeshes, unpackMeshes } from "#model/lighting/mesh-pack.ts";
import type { Fixture } from "#model/lighting/rig.ts";
import type { FilePort, FileRequest } from "#runtime/service/file-port.ts";
import { limitedBody } from "#runtime/service/limited-body.ts";
import { HEARTBEAT_MS } from "#runtime/service/peers.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import { runInThread } from "#runtime/threads/thread-task.ts";
import type { AssetStore } from "../venue/asset-store.ts";
import {
  addFixtures,
  changeFixture,
  deleteFixtures,
  deleteProfile,
  fixturesWithIds,
  meshIdsOf,
  patchRun,
  replaceProfile,
} from "./rig-edits.ts";
import { publishRigUniverses, rigStateReader } from "./rig-state.ts";
import type { PlacedRig, RigStore } from "./rig-store.ts";
import { fixtureNotes, summariseRig } from "./rig-summary.ts";
import type { rigTask } from "./rig-thread.ts";

const THREAD = new URL("./rig-thread.js", import.meta.url);

export function serveRig(context: ServiceContext, files: FilePort, rigs: RigStore, assets: AssetStore): void {
  const answer = (placed: PlacedRig, status = 200) => ({ status, json: summariseRig(placed) });
  const editFixtures = async <Input>(
    { body }: FileRequest,
    schema: z.ZodType<Input>,
    change: (placed: PlacedRig, input: Input) => Fixture[],
  ): Promise<PlacedRig> => {
    const input = parseRequest(schema, await json(body));
    return rigs.edit(await rigs.activeSite(), async () => {
      const placed = await rigs.read();
      return { rig: { ...placed.rig, fixtures: change(placed, input) } };
    });
  };
  const stateOf = rigStateReader(context);
  publishRigUniverses(context, rigs);
  context.every(HEARTBEAT_MS, async () => {
    const reason = await rigs.damage();
    context.problems.report("rigUnreadable", reason && { count: 1, params: { reason } });
  });

  files.handle("get-rig", async () => {
    await rigs.activeSite();
    return answer(await rigs.read());
  });
  files.handle("get-rig-state", async () => ({ json: await stateOf((await rigs.read()).rig) }));
  files.handle("get-rig-file", async ({ query }) => {
    const id = query.get("id") ?? "";
    if (!rigs.usedIds().has(id)) throw new RequestFailure(404, rigMessages.noSuchRigFile());
    const headers = {
      "content-type": "application/octet-stream",
      "cache-control": "private, max-age=31536000, immutable",
    };
    return { headers, body: Readable.from([await rigs.files.read(id)]) };
  });

  files.handle("import-rig", async (request) => answer(await importRig(rigs, assets, request), 201));
  files.handle("add-demo-rig", async ({ body }) => {
    const { drones } = parseRequest(demoRigRequest, await json(body));
    const added = await rigs.edit(await rigs.activeSite(), async (placed) => {
      if (placed) throw new RequestFailure(409, rigMessages.siteHasRig());
      const { rig, meshes } = demoRig();
      return { rig: { ...rig, notes: [] }, meshes: packMeshes(meshes), placement: demoRigPlacement(drones) };
    });
    return answer(added, 201);
  });
  files.handle("clear-rig", async () => answer(await rigs.clear(await rigs.activeSite())));
  files.handle("place-rig", async ({ body }) => {
    const change = parseRequest(schemas.rigPlacement, await json(body));
    return answer(await rigs.place(await rigs.activeSite(), change));
  });

  files.handle("add-fixtures", async (request) => {
    const add = editFixtures(request, schemas.newFixtures, ({ rig, placement }, row) =>
      addFixtures(rig, placement, row),
    );
    return answer(await add, 201);
  });
  files.handle("change-fixture", async (request) => {
    const id = request.query.get("id") ?? "";
    const placed = await editFixtures(request, schemas.fixtureChange, ({ rig, placement }, change) =>
      changeFixture(rig, placement, id, change),
    );
    const summary = summariseRig(placed);
    const fixture = summary.fixtures[placed.rig.fixtures.indexOf(fixturesWithIds(placed.rig, [id])[0])];
    return { json: { ...fixture, ...warningFields(fixtureNotes(summary, fixture)) } };
  });
  files.handle("delete-fixtures", (request) =>
    editFixtures(request, schemas.fixtureChoice, ({ rig }, { fixtureIds }) => deleteFixtures(rig, fixtureIds)).then(
      answer,
    ),
  );
  files.handle("patch-fixture-run", (request) =>
    editFixtures(request, schemas.fixtureRun, ({ rig }, run) => patchRun(rig, run.fixtureIds, run)).then(answer),
  );
  files.handle("replace-profile", (request) =>
    editFixtures(request, schemas.profileReplacement, ({ rig }, { replaces, profile, mode }) =>
      replaceProfile(rig, replaces, profile, mode),
    ).then(answer),
  );
  files.handle("delete-profile", async ({ body }) => {
    const { profile } = parseRequest(schemas.profileChoice, await json(body));
    return answer(await removeProfile(rigs, profile));
  });
}

/** Its meshes go with it. */
async function removeProfile(rigs: RigStore, name: string): Promise<PlacedRig> {
  return rigs.edit(await rigs.activeSite(), async (placed) => {
    const { rig: before } = await rigs.read();
    const rig = { ...before, profiles: deleteProfile(before, name) };
    if (!placed?.meshesId) return { rig };
    const used = meshIdsOf(rig);
    const kept = [...unpackMeshes(await rigs.files.read(placed.meshesId))].filter(([id]) => used.has(id));
    return { rig, meshes: kept.length > 0 ? packMeshes(new Map(kept)) : null };
  });
}

/** A GDTF takes the place of a profile of the same name, which is how a stub is mended. */
async function importRig(rigs: RigStore, assets: AssetStore, { query, body, signal }: FileRequest): Promise<PlacedRig> {
  const { filename = UNNAMED_FILE.show } = parseRequest(schemas.rigImportOptions, Object.fromEntries(query));
  const tooLarge = rigMessages.rigUploadTooLarge({ most: sizeText(RIG_LIMITS.fileBytes) });
  if (Number(query.get("bytes")) > RIG_LIMITS.fileBytes) throw new RequestFailure(413, tooLarge);
  const siteId = await rigs.activeSite();
  return assets.inScratch(async (folder) => {
    const path = join(folder, "upload");
    await writeFile(path, limitedBody(body, RIG_LIMITS.fileBytes, tooLarge));
    return rigs.edit(siteId, async (placed) => {
      // An MVR needs nothing of the old rig, and so may replace a damaged one.
      const heldMeshes = placed?.meshesId ? await rigs.files.read(placed.meshesId).catch(() => undefined) : undefined;
      const file = await runInThread<typeof rigTask>(THREAD, { path, filename, heldMeshes }, { signal });
      const { meshes, notes } = file;
      if (file.kind === "mvr") return { rig: { ...file.rig, notes }, meshes };
      if (placed?.meshesId && !heldMeshes) throw new RequestFailure(410, rigMessages.rigCopyDamaged());
      const { rig } = await rigs.read();
      const isTaken = BUILT_IN_PROFILES.some(({ name }) => name === file.profile.name);
      const added = isTaken ? { ...file.profile, name: `${file.profile.name} (2)` } : file.profile;
      const profiles = [...rig.profiles.filter(({ name }) => name !== added.name), added];
      return { rig: { ...rig, profiles, notes: distinctWarnings([...rig.notes, ...notes]) }, meshes };
    });
  });
}
