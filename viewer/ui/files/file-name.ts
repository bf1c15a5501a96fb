/** File systems allow 255 bytes, and a character may take four. */
const LONGEST_STEM = 60;
const FALLBACK = "swarmstage";
/** Windows takes these for devices, whatever follows the first dot. */
const DEVICE = /^(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]) *(\.|$)/i;

/** A name that every system accepts, with no path and no invisible characters that could disguise its extension. */
export function fileNameFor(title: string, extension: string): string {
  const plain = title.replace(/[\p{C}\s<>:"/\\|?*]+/gu, " ").replace(/^[ .~-]+/, "");
  const stem =
    [...plain]
      .slice(0, LONGEST_STEM)
      .join("")
      .replace(/[ .]+$/, "") || FALLBACK;
  return `${DEVICE.test(stem) ? "_" : ""}${stem}.${extension}`;
}
