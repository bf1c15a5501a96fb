import type { StartService } from "../../lib/service/service.ts";
import { lockFolder } from "../../lib/storage/folder-lock.ts";

export const start: StartService = async (context) => {
  await lockFolder(context.data.path);
  return {};
};
