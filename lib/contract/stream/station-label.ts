// How a client says which station it is: in headers on requests, and in the query on the stream.

export interface StationLabel {
  /** 1 to 64 letters, digits, `-` or `_`. The same id after a reconnection is the same station. */
  id: string;
  name: string;
}

/** The id under which a gateway lists a station, which is not the one that the station gave. */
export const LISTED_ID = /^[0-9a-f]{16}$/;
/** A camera is relayed through at most this many stations. */
export const MAX_FOLLOW_CHAIN = 8;
export const STATION_NAME_LENGTH = 60;
/** The name is percent-encoded, because a header holds only Latin-1. */
const STATION_HEADERS = { id: "swarmstage-station", name: "swarmstage-station-name" } as const;

export function isStationId(id: unknown): id is string {
  return typeof id === "string" && /^[\w-]{1,64}$/.test(id);
}

/** One short line, without control characters, lone surrogates or bidirectional marks. */
export function tidyStationName(name: string): string {
  const line = name.replace(/[\s\p{Cc}\p{Cs}\p{Bidi_Control}]+/gu, " ").trim();
  return [...line].slice(0, STATION_NAME_LENGTH).join("").trim();
}

export function stationHeaders({ id, name }: StationLabel): Record<string, string> {
  return { [STATION_HEADERS.id]: id, [STATION_HEADERS.name]: encodeURIComponent(tidyStationName(name)) };
}

export function stationQuery({ id, name }: StationLabel): Record<string, string> {
  return { station: id, stationName: tidyStationName(name) };
}

/** The label that a request or a stream carries; undefined without a valid id. The name may be empty. */
export function stationLabelOf(request: {
  url?: string | undefined;
  headers: Record<string, string | string[] | undefined>;
}): StationLabel | undefined {
  const { [STATION_HEADERS.id]: headerId, [STATION_HEADERS.name]: headerName = "" } = request.headers;
  // Unlike decodeURIComponent, this never throws.
  const query = new URLSearchParams(
    headerId ? `station=${headerId}&stationName=${headerName}` : request.url?.replace(/^[^?]*/, ""),
  );
  const id = query.get("station");
  return isStationId(id) ? { id, name: tidyStationName(query.get("stationName") ?? "") } : undefined;
}
