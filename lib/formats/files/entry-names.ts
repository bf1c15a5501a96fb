import type { Entry, FileSet } from "./file-set.ts";

const FLIGHT_OR_FENCE_FILE = /\.(csv|tsv|skyc|skyb|vviz|path3?|zip|rar|7z|kml|kmz|geojson|plan|fen|poly|waypoints)$/i;
const JUNK = /(^|\/)(__MACOSX\/|\.[^/]*\/|(\._[^/]*|\.DS_Store|Thumbs\.db|desktop\.ini|~\$[^/]*|\.~lock\.[^/]*)$)/i;
/** Windows's alternate data stream for downloads. WSL turns its colon into U+F03A. */
const DOWNLOAD_MARK = /[:\uf03a]Zone\.Identifier$/i;
const COMPANION_FILES =
  /\.(md|pdf|rtf|html?|docx?|xlsx?|pptx?|png|jpe?g|gif|mp3|wav|ogg|m4a|flac|mp4|mov|blend)$|(^|\/)([^/\d]*\.txt|(readme|licen[cs]e|notes?|说明)[^/.]*(\.txt)?)$/i;
/** `Drone 2` before `Drone 10`. */
export const naturally = new Intl.Collator("en", { numeric: true }).compare;

/** What archivers, operating systems and office programs add, and what is in hidden folders. */
export function isJunk(name: string): boolean {
  return JUNK.test(name) || DOWNLOAD_MARK.test(name);
}

/** Whether it is named like a file that accompanies a show: documents, pictures, music. */
export function isCompanion(name: string): boolean {
  return COMPANION_FILES.test(name);
}

/** The files that may be the show itself. If there are only companion files, those. */
export function withoutCompanions<File extends Entry>(files: File[]): File[] {
  const rest = files.filter(({ name }) => !isCompanion(name));
  return rest.length > 0 ? rest : files;
}

/** The file that is the show, in a format that has only one. */
export function mainEntry({ entries }: FileSet): Entry {
  return withoutCompanions(entries)[0];
}

/** Without folders and extension. */
export function stemOf(name: string): string {
  return name.slice(name.lastIndexOf("/") + 1).replace(/(?<=.)\.[a-z][a-z\d]*$/i, "");
}

/** Without junk and common parent folders, in natural order. */
export function tidied<File extends Entry>(files: File[]): File[] {
  const kept = files.filter(({ name }) => !isJunk(name));
  let wrapper = kept.length > 0 ? folderOf(kept[0].name) : "";
  for (const { name } of kept) while (!name.startsWith(wrapper)) wrapper = folderOf(wrapper.slice(0, -1));
  return kept
    .map((file) => ({ ...file, name: file.name.slice(wrapper.length).normalize() }))
    .sort((a, b) => naturally(a.name, b.name));
}

function folderOf(name: string): string {
  return name.slice(0, name.lastIndexOf("/") + 1);
}

export function isNamedLikeFlightOrFence(name: string): boolean {
  return FLIGHT_OR_FENCE_FILE.test(name);
}
