import type { Feature } from "../shell/feature.ts";
import { ghostLayers } from "./ghost-layers.ts";

export const compare: Feature = { layers: ghostLayers };
