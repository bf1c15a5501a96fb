import type { FlightEvents } from "#contract/api/event-schemas.ts";
import type { DroneSeries, Unusual } from "#contract/api/review-schemas.ts";
import type { Language } from "#contract/messages/define-messages.ts";
import type { Span } from "#core/charts/chart-geometry.ts";
import type { GeoPoint } from "#core/geo/stage-projection.ts";
import type { ClockMark } from "#model/shows/clock-marks.ts";

/** All that an incident report is written from. */
export interface Incident {
  recording: {
    id: string;
    name: string;
    /** Unset while it is being recorded. */
    checksum: string | undefined;
    startedAtMs: number | undefined;
    /** Those in force during the span. */
    anchors: Array<{ fromS: number; anchor: GeoPoint | null }>;
    plan: { name: string; marks: ClockMark[] } | undefined;
    isSimulated: boolean;
  };
  spanS: Span;
  drones: Array<{ series: DroneSeries; events: FlightEvents }>;
  unusual: Unusual;
  /** Ticks, overrides and sign-offs of the whole recording. */
  preflight: FlightEvents;
  commands: FlightEvents;
  /** What concerns no drone in particular. */
  stageEvents: FlightEvents;
  notes: string;
  language: Language;
  createdAt: Date;
}
