// Files that people try, and that no reader of ours takes. Naming one tells its owner what to do.
import { foreignFileMessages as kinds } from "#contract/messages/foreign-files.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { withoutCompanions } from "./entry-names.ts";
import type { Entry } from "./file-set.ts";

const FOREIGN_HEAD_BYTES = 4096;

type Kind = [signature: RegExp, message: () => CodedMessage];

/** By the first bytes, one character each. */
const BY_CONTENT: Kind[] = [
  [/^ULog/, kinds.foreignUlog],
  [/^\xa3\x95\x80|^FMT, ?128,/, kinds.foreignDataFlash],
  [/^H Product:Blackbox/, kinds.foreignBlackbox],
  [/^.{16}BUILD /s, kinds.foreignDjiLog],
  [/^\d+\r?\n[\d:,]+ --> /, kinds.foreignSubtitles],
  [/^.{8}\.FIT/s, kinds.foreignFit],
  [/<TrainingCenterDatabase/, kinds.foreignTcx],
  [/^\$G[A-Z](GGA|RMC),/m, kinds.foreignNmea],
  [/^A\w{3}.*\r?\nHF/, kinds.foreignIgc],
  [/^#ROSBAG/, kinds.foreignRosBag],
  [/^QGC WPL /, kinds.foreignWaypoints],
  [/"fileType"\s*:\s*"Plan"/, kinds.foreignPlan],
  [/^skyb/, kinds.foreignSkyb],
  [/^BLENDER/, kinds.foreignBlender],
  [/^(Kaydara FBX|Ogawa)/, kinds.foreignModel],
  [/^glTF/, kinds.foreignGltf],
  [/^(\x89PNG|\xff\xd8\xff)/, kinds.foreignPicture],
  [/^(ID3|OggS|fLaC|RIFF.{4}WAVE|.{4}ftypM4A|\xff[\xfa\xfb])/s, kinds.foreignMusic],
  [/^\0\0'\n/, kinds.foreignShapefile],
  [/^\xd0\xcf.\xe0/, kinds.foreignOldOffice],
  [/^%PDF-/, kinds.foreignPdf],
  [/^PK.*(xl\/|opendocument\.spreadsheet|\[Content_Types\])/s, kinds.foreignSpreadsheet],
  [/^Rar!/, kinds.foreignRar],
  [/^7z\xbc\xaf/, kinds.foreignSevenZip],
  [/^.\x8b\cH/s, kinds.foreignGzip],
];
/** By the name of the file, or of a file in it. DJI encrypts its records, so they have no signature. */
const BY_NAME: Kind[] = [
  [/FlightRecord[^/]*\.txt$/i, kinds.foreignDjiRecord],
  [/(^|\/)workbook\.(xml|bin)$|^content\.xml$/, kinds.foreignSpreadsheet],
  [/\.shp$/i, kinds.foreignShapefile],
];

/** No byte-order mark, no NUL character, and a run of ASCII characters. Detection often misses such text. */
const UNMARKED_UTF16: Kind[] = [
  [/^(?!\xff\xfe|(..)*\0\0)(..)*?([\t\n\r -~]\0){8}/s, () => kinds.foreignUtf16({ encoding: "utf-16le" })],
  [/^(?!\xfe\xff|(..)*\0\0)(..)*?(\0[\t\n\r -~]){8}/s, () => kinds.foreignUtf16({ encoding: "utf-16be" })],
];

/** For a file that could not be read: what it is and what to do. Unset if it is unknown. `encoding` is the user's. */
export function foreignFile(head: Uint8Array, names: string[] = [], encoding?: string): CodedMessage | undefined {
  return match(BY_CONTENT, [textOf(head)]) ?? match(BY_NAME, names) ?? unmarkedUtf16(head, encoding);
}

/** The same for the files of a folder or a ZIP. One file's kind says nothing of the others', but its encoding does. */
export async function foreignFiles(entries: Entry[]): Promise<CodedMessage | undefined> {
  const [first] = withoutCompanions(entries);
  const head = (await first?.head(FOREIGN_HEAD_BYTES)) ?? new Uint8Array();
  const names = entries.map(({ name }) => name);
  const encoding = first?.decoding?.encoding;
  return entries.length === 1
    ? foreignFile(head, names, encoding)
    : (match(BY_NAME, names) ?? unmarkedUtf16(head, encoding));
}

function unmarkedUtf16(head: Uint8Array, encoding: string | undefined): CodedMessage | undefined {
  return encoding === undefined ? match(UNMARKED_UTF16, [textOf(head)]) : undefined;
}

function match(table: Kind[], texts: string[]): CodedMessage | undefined {
  return table.find(([signature]) => texts.some((text) => signature.test(text)))?.[1]();
}

function textOf(head: Uint8Array): string {
  return String.fromCharCode(...head.subarray(0, FOREIGN_HEAD_BYTES));
}
