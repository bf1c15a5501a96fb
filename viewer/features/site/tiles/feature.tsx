import type { Feature } from "#scene/feature.ts";
import { tilesOf } from "./tiles-state.ts";

export const tiles: Feature = ({ scene }) => ({ layers: [tilesOf(scene).layer] });
