import { permitMessages } from "#contract/messages/permit.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { Footprints } from "../permit/footprints.ts";
import { idIn, type Parts } from "./parts.ts";

export function servePermits({ library, curves, files }: Parts): void {
  const footprints = new Footprints();
  files.handle("get-footprint", async ({ query, signal }) => {
    if (library.find(idIn(query)).store !== curves) throw new RequestFailure(409, permitMessages.permitNeedsPlan());
    return { json: await footprints.of(await curves.showOf(idIn(query)), signal) };
  });
}
