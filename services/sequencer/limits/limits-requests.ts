import { json } from "node:stream/consumers";
import { limitsChange } from "#contract/api/limit-schemas.ts";
import { parseRequest } from "#contract/api/parse-request.ts";
import type { FileAnswer, FilePort } from "#runtime/service/file-port.ts";
import { etagHeader, idIn, numberIn } from "../library/file-requests.ts";
import type { RevisedLimits, ShowLimits } from "./show-limits.ts";

export function serveLimits({ limits, files }: { limits: ShowLimits; files: FilePort }): void {
  const answer = ({ limits, revision }: RevisedLimits): FileAnswer => ({ headers: etagHeader(revision), json: limits });
  files.handle("get-limits", async ({ query }) => answer(await limits.revisedOf(idIn(query))));
  files.handle("reset-limits", async ({ query }) =>
    answer(await limits.reset(idIn(query), numberIn(query, "ifRevision"))),
  );
  files.handle("change-limits", async ({ query, body }) => {
    const change = parseRequest(limitsChange, await json(body));
    return answer(await limits.change(idIn(query), change, numberIn(query, "ifRevision")));
  });
}
