import type { Feature } from "#scene/feature.ts";
import { lightingLayer } from "#scene/lighting/lighting-layer.ts";

export const lighting: Feature = ({ scene }) => ({ layers: [lightingLayer(scene)] });
