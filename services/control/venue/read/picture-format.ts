/** `isWhole` looks only for the file's end: stations decode it, and say so if they cannot. */
const FORMATS: { extension: string; start: RegExp; isWhole(file: Buffer): boolean }[] = [
  { extension: "png", start: /^\x89PNG\r\n/, isWhole: (file) => file.includes("IEND") },
  {
    extension: "jpeg",
    start: /^\xff\xd8\xff/,
    isWhole: (file) => file.lastIndexOf("\xff\xd9", -1, "latin1") > file.indexOf("\xff\xda", 0, "latin1"),
  },
  { extension: "webp", start: /^RIFF.{4}WEBP/s, isWhole: (file) => file.readUInt32LE(4) + 8 <= file.length },
];

/** By its content, since names are often wrong. */
export function pictureFormatOf(bytes: Uint8Array): (typeof FORMATS)[number] | undefined {
  const head = String.fromCharCode(...bytes.subarray(0, 12));
  return FORMATS.find(({ start }) => start.test(head));
}
