// PATH3 is a header, the headers of its sections, and then their bodies in the same order. It is little-endian.

import { vendorMessages } from "#contract/messages/vendor-import.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { ImportError } from "#formats/files/import-error.ts";
import { FIRST_LED } from "#model/curves/segment.ts";
import { droneFileFormat, STAGE_SIGNS } from "../show-builder/drone-files.ts";
import { addSamples } from "../show-builder/sampled-curve.ts";
import type { AddKeys, ShowBuilder } from "../show-builder/show-format.ts";

const MAGIC = Buffer.from("DP");
const VERSION = 3;
/** Byte 9 is a tab, so a version from here on is more likely a text that begins with "DP". */
const IMPLAUSIBLE_VERSION = 9;
const HEADER = { bytes: 14, versionAt: 2, sizeAt: 3, unitMmAt: 10, sectionCountAt: 12, sectionSizeAt: 13 };
const SECTION_HEADER = { bytes: 8, rateAt: 2, lengthAt: 4 };
const [POSITIONS, COLORS] = [1, 2];
const SAMPLE_BYTES = new Map([
  [POSITIONS, 6],
  [COLORS, 3],
]);

interface Samples {
  at: number;
  count: number;
  rateHz: number;
}

export const dssPath3 = droneFileFormat("Drone Show Software PATH3", looksLikePath3, (builder) => {
  return (bytes, { name }) => parsePath3(bytes, name, builder);
});

function looksLikePath3(head: Uint8Array): boolean {
  const version = head[HEADER.versionAt];
  const hasMagic = MAGIC.equals(head.subarray(0, MAGIC.length));
  return hasMagic && version >= VERSION && version < IMPLAUSIBLE_VERSION && head[HEADER.sizeAt] >= HEADER.bytes;
}

function parsePath3(bytes: Uint8Array, entry: string, builder: Pick<ShowBuilder, "warn">): AddKeys {
  const broken = (cause: CodedMessage): ImportError => new ImportError(entry, cause);
  if (!looksLikePath3(bytes) || bytes.length < HEADER.bytes) throw broken(vendorMessages.path3NoHeader());
  if (bytes[HEADER.versionAt] !== VERSION) {
    throw broken(vendorMessages.path3VersionUnknown({ version: bytes[HEADER.versionAt] }));
  }
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const unitCm = view.getUint16(HEADER.unitMmAt, true) / 10;
  if (unitCm === 0) throw broken(vendorMessages.path3UnitZero());
  const sections = readSections(view, broken, builder);
  const positions = sections.get(POSITIONS);
  const colors = sections.get(COLORS);
  if (!positions) throw broken(vendorMessages.path3NoPositions());
  if (!colors) builder.warn(vendorMessages.path3NoColors());

  return (keys) => {
    for (const [axis, sign] of STAGE_SIGNS.entries()) {
      const valueAt = (i: number): number => sign * unitCm * view.getInt16(positions.at + (i * 3 + axis) * 2, true);
      addSamples(keys, axis, positions.count, (i) => i / positions.rateHz, valueAt);
    }
    if (!colors) return;
    for (let channel = 0; channel < 3; channel++) {
      const valueAt = (i: number): number => bytes[colors.at + i * 3 + channel];
      addSamples(keys, FIRST_LED + channel, colors.count, (i) => i / colors.rateHz, valueAt);
    }
  };
}

/** By kind. An empty section counts as none. */
function readSections(
  view: DataView,
  broken: (cause: CodedMessage) => ImportError,
  builder: Pick<ShowBuilder, "warn">,
): Map<number, Samples> {
  const headerBytes = view.getUint8(HEADER.sectionSizeAt);
  if (headerBytes < SECTION_HEADER.bytes) throw broken(vendorMessages.path3ShortSectionHeaders({ bytes: headerBytes }));
  const first = view.getUint8(HEADER.sizeAt);
  const end = first + view.getUint8(HEADER.sectionCountAt) * headerBytes;
  if (end > view.byteLength) throw broken(vendorMessages.path3HeaderCutShort());
  const sections = new Map<number, Samples>();
  let at = end;
  for (let header = first; header < end; header += headerBytes) {
    const kind = view.getUint8(header);
    const rateHz = view.getUint16(header + SECTION_HEADER.rateAt, true) / 1000;
    const length = view.getUint32(header + SECTION_HEADER.lengthAt, true);
    const sampleBytes = SAMPLE_BYTES.get(kind);
    if (at + length > view.byteLength)
      throw broken(vendorMessages.path3CutShort({ bytes: view.byteLength, expected: at + length }));
    if (sampleBytes === undefined) builder.warn(vendorMessages.path3SectionsLeftOut({ kind }));
    else if (sections.has(kind)) throw broken(vendorMessages.path3SectionTwice({ kind }));
    else if (length % sampleBytes !== 0) throw broken(vendorMessages.path3PartialSample({ kind }));
    else if (length > 0 && rateHz === 0) throw broken(vendorMessages.path3RateZero({ kind }));
    else if (length > 0) sections.set(kind, { at, count: length / sampleBytes, rateHz });
    at += length;
  }
  return sections;
}
