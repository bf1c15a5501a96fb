import type { Feature } from "../shell/feature.ts";
import { tilesOf } from "./tiles-state.ts";

export const tiles: Feature = { layers: (station) => [tilesOf(station).layer] };
