import { signal } from "@preact/signals";
import type { Span } from "#core/charts/chart-geometry.ts";
import type { ReviewedFlight } from "#session/review/reviewed-flight.ts";
import { lazyState } from "#ui/state/lazy-state.ts";

/** The span that the plots are zoomed to, whichever drone they show. Undefined for the whole recording. */
export const zoomOf = lazyState((_: ReviewedFlight) => signal<Span | undefined>());
