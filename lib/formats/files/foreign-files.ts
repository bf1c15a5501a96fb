// Files that people try, and that no reader of ours takes. Naming one tells its owner what to do.
import { foreignFileMessages as kinds } from "#contract/messages/foreign-files.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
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
  [/^(Kaydara FBX|glTF|Ogawa)/, kinds.foreignModel],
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

/** For a file that could not be read: what it is and what to do. Unset if it is unknown. */
export function foreignFile(head: Uint8Array, names: string[] = []): CodedMessage | undefined {
  const bytes = String.fromCharCode(...head.subarray(0, FOREIGN_HEAD_BYTES));
  const [, message] =
    BY_CONTENT.find(([signature]) => signature.test(bytes)) ??
    BY_NAME.find(([signature]) => names.some((name) => signature.test(name))) ??
    [];
  return message?.();
}

/** The same for the files of a folder or a ZIP. */
export async function foreignFiles(entries: Entry[]): Promise<CodedMessage | undefined> {
  const head = entries.length === 1 ? await entries[0].head(FOREIGN_HEAD_BYTES) : new Uint8Array();
  const names = entries.map(({ name }) => name);
  return foreignFile(head, names);
}
