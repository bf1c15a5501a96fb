// Reads a site's file, off the thread that serves tokens and the hold.

import { fileSource } from "#formats/files/byte-source.ts";
import { exposeTask } from "#runtime/threads/thread-task.ts";
import { readSiteFile } from "./site-file.ts";

interface SiteFileJob {
  filename: string;
  path: string;
  sizeBytes: number;
  folder: string;
}

export const siteFileTask = exposeTask(({ filename, path, sizeBytes, folder }: SiteFileJob) =>
  readSiteFile(filename, fileSource(path, filename, sizeBytes), folder),
);
