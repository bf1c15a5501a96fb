import { fromBinary } from "@bufbuild/protobuf";
import type { FlightExportOptions } from "#contract/api/import-schemas.ts";
import { FLIGHT_EXPORTS, type FlightFormat } from "#contract/limits/recording-limits.ts";
import { recorderMessages } from "#contract/messages/recorder.ts";
import { filterIds, parseIdRanges } from "#core/drones/id-ranges.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { StageStatusSchema } from "#proto";
import { messagesIn } from "../chunk.ts";
import { CHANNELS, durationSOf } from "../format.ts";
import { startedAtMsOf } from "../migration.ts";
import { type FlightSource, recordsOf } from "../review/flight-source.ts";
import { writeFlightCsv } from "./csv.ts";
import { writeFoxglove } from "./foxglove.ts";
import { writeFlightKml } from "./kml.ts";

const WRITERS = { csv: writeFlightCsv, kml: writeFlightKml, foxglove: writeFoxglove };

export type FlightExport = FlightExportOptions & { format: FlightFormat; name: string };

/** The file's pieces. Whatever is refused is refused before the first. */
export async function exportFlight(
  source: FlightSource,
  request: FlightExport,
): Promise<AsyncGenerator<string | Uint8Array>> {
  const { format, name, fromS = Number.NEGATIVE_INFINITY, toS = Number.POSITIVE_INFINITY } = request;
  const { index } = source;
  const wanted = request.ids === undefined ? undefined : new Set(parseIdRanges(request.ids));
  const ids = filterIds(index.contents.ids, (id) => wanted?.has(id) ?? true);
  if (wanted && ids.length === 0) throw new RequestFailure(400, recorderMessages.exportHasNoDrones(), { field: "ids" });
  const endS = durationSOf(index);
  const durationS = Math.min(toS, endS) - Math.max(fromS, 0);
  if (durationS < 0) {
    throw new RequestFailure(400, recorderMessages.exportSpanEmpty({ endS: Math.floor(endS * 10) / 10 }), {
      field: "fromS",
    });
  }
  const [asked, most] = [Math.ceil(ids.length * durationS), FLIGHT_EXPORTS[format].droneSeconds];
  if (asked > most) throw new RequestFailure(413, recorderMessages.exportTooLarge({ format, asked, most }));
  if (format === "kml" && !(await hasAnchor(source)))
    throw new RequestFailure(409, recorderMessages.exportHasNoPlace());
  return WRITERS[format]({ source, name, ids, fromS, toS, durationS, startedAtMs: startedAtMsOf(index) });
}

async function hasAnchor(source: FlightSource): Promise<boolean> {
  const channel = CHANNELS.status.id;
  for (const chunk of source.index.chunks.filter((one) => one.messageIndexOffsets.has(channel))) {
    const statuses = messagesIn(await recordsOf(source, chunk), channel);
    if (statuses.some(({ data }) => fromBinary(StageStatusSchema, data).anchor?.isSet)) return true;
  }
  return false;
}
