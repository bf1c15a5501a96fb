import type { ChangedShow } from "#contract/api/version-schemas.ts";
import { versionMessages } from "#contract/messages/versions.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { PlayState } from "#proto";
import type { FileAnswer, FileRequest } from "#runtime/service/file-port.ts";
import { resultOf } from "../checks/checks.ts";
import { checkRevision } from "../library/refusals.ts";
import { readNewFile } from "../versions/new-file.ts";
import { type Target, Versions } from "../versions/versions.ts";
import type { CheckShow } from "./launch-plan.ts";
import { etagHeader, idIn, numberIn, type Parts } from "./parts.ts";

/** Answers the requests that replace a show's flight, go back to an earlier one, and approve one. */
export function serveVersions(parts: Parts, checkShow: CheckShow): void {
  const { log, library, curves, limits, recordings, transport, importer, files } = parts;

  function refuseInUse(id: string): void {
    if (id !== transport.showId) return;
    if (id === transport.limitsShowId && recordings.recorders.isFlying()) {
      throw new RequestFailure(409, versionMessages.versionWhileFlying());
    }
    const { state, following } = transport.state();
    const mayHoldTake = transport.player.isOnStage && transport.player.show().player.isOpenEnded;
    if (state === PlayState.PLAYING || following || mayHoldTake || transport.purpose === "rehearsal") {
      throw new RequestFailure(409, versionMessages.versionWhileRunning());
    }
  }

  async function check(id: string, signal: AbortSignal) {
    try {
      return resultOf(await checkShow(id, signal));
    } catch (error) {
      if (!(error instanceof RequestFailure || signal.aborted)) log.error({ err: error }, "A version was not checked.");
      return undefined;
    }
  }

  function targetOf({ query, signal }: FileRequest): Target {
    const { summary } = library.find(idIn(query));
    if (!curves.summary(summary.id)) {
      throw new RequestFailure(409, versionMessages.recordingHasNoVersions({ name: summary.name }));
    }
    const ifRevision = numberIn(query, "ifRevision");
    checkRevision(summary, ifRevision);
    return { id: summary.id, ifRevision, signal };
  }

  const versions = new Versions({ curves, limits, check, refuseInUse });
  const versionIn = ({ query }: FileRequest): number => Number(query.get("version"));
  const personIn = ({ query }: FileRequest): string => query.get("by") ?? "";
  const answer = (status: number, json: ChangedShow): FileAnswer => ({
    status,
    headers: etagHeader(json.revision),
    json,
  });
  const listAfter = (name: string, change?: (target: Target, request: FileRequest) => Promise<void>): void =>
    files.handle(name, async (request) => {
      const target = targetOf(request);
      await change?.(target, request);
      return { json: await versions.list(target.id) };
    });

  files.handle("add-version", async (request) => {
    const target = targetOf(request);
    refuseInUse(target.id);
    const file = await importer.receive(request, readNewFile);
    return answer(201, await versions.add(target, file, personIn(request)));
  });
  files.handle("restore-version", async (request) => {
    const target = targetOf(request);
    refuseInUse(target.id);
    return answer(200, await versions.restore(target, versionIn(request)));
  });
  listAfter("list-versions");
  listAfter("delete-version", (target, request) => versions.remove(target, versionIn(request)));
  listAfter("approve-version", (target, request) => versions.approve(target, versionIn(request), personIn(request)));
  listAfter("withdraw-approval", (target) => versions.withdrawApproval(target));
}
