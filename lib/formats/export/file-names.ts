import type { ExportableShow } from "./samples.ts";

/** With a number and an extension, that many characters of four bytes still fit a file system's 255. */
const LONGEST_NAME = 60;
const FORBIDDEN = /[\p{Cc}\p{Cs}\p{Bidi_Control}/\\:*?"<>|]/gu;
/** Hidden files, what a shell or a spreadsheet would act on, and Windows's devices. */
const BAD_START = /^[.=+@~-]|^(?=(con|prn|aux|nul|com\d|lpt\d)\s*(\.|$))/i;
const natural = new Intl.Collator("en", { numeric: true, sensitivity: "base" });

/**
 * A file name for each drone that is safe to unpack anywhere. Readers order drones by these names, so unless they
 * already ascend, all are numbered; that also makes them unique.
 */
export function droneFileNames(drones: ExportableShow["drones"], extension: string): string[] {
  const stems = drones.map(({ id, name }) => safeStem(name ?? "") || `Drone ${id}`);
  const names = stems.map((stem) => `${stem}.${extension}`);
  const ascend = (texts: string[]) => texts.every((text, i) => i === 0 || natural.compare(texts[i - 1], text) < 0);
  if (ascend(stems) && ascend(names)) return names;
  const digits = String(drones.at(-1)?.id).length;
  return names.map((name, i) => `${String(drones[i].id).padStart(digits, "0")} ${name}`);
}

function safeStem(name: string): string {
  const short = [...name.replace(FORBIDDEN, "_").trim()].slice(0, LONGEST_NAME).join("");
  return short
    .replace(/\.(?=\.|$)/g, "_")
    .replace(BAD_START, "_")
    .trim();
}
