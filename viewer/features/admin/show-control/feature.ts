import type { Feature } from "#scene/feature.ts";
import { TimecodeBadge } from "./timecode-badge.tsx";

export const showControl: Feature = () => ({ slots: { transportStatus: [TimecodeBadge] } });
