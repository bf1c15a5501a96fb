import type { Entry } from "./file-set.ts";

const JUNK = /(^|\/)(__MACOSX\/|\.[^/]*\/|(\._[^/]*|\.DS_Store|Thumbs\.db|desktop\.ini|~\$[^/]*|\.~lock\.[^/]*)$)/i;
/** The colon is U+F03A once the stream has been through WSL. */
const DOWNLOAD_MARK = /[:\uf03a]Zone\.Identifier$/i;
const PAPERS =
  /\.(md|pdf|rtf|html?|docx?|xlsx?|pptx?|png|jpe?g|gif|mp3|wav|ogg|m4a|flac|mp4|mov|blend)$|(^|\/)([^/\d]*\.txt|(readme|licen[cs]e|notes?|说明)[^/.]*(\.txt)?)$/i;
/** `Drone 2` before `Drone 10`. */
export const naturally = new Intl.Collator("en", { numeric: true }).compare;

/** What archivers, operating systems and office programs add, and what is in hidden folders. */
export function isJunk(name: string): boolean {
  return JUNK.test(name) || DOWNLOAD_MARK.test(name);
}

/** Whether it is named like what people put beside a show: notes, pictures, music. */
export function isPaper(name: string): boolean {
  return PAPERS.test(name);
}

/** The files that may be the show itself: all but its papers, or all if there is nothing else. */
export function withoutPapers<File extends Entry>(files: File[]): File[] {
  const rest = files.filter(({ name }) => !isPaper(name));
  return rest.length > 0 ? rest : files;
}

/** Without folders and extension. */
export function stemOf(name: string): string {
  return name.slice(name.lastIndexOf("/") + 1).replace(/(?<=.)\.[a-z][a-z\d]*$/i, "");
}

/** Without junk and the folders that wrap everything, in natural order. */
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
