import type * as wire from "#proto";
import type { Programme, ProgrammeSettings } from "../api/programme-schemas.ts";
import type { CameraView } from "../api/view-schemas.ts";
import { PROGRAMME_SOURCES, SCREEN_BACKGROUNDS, SCREEN_STATES } from "../limits/api-enums.ts";
import { DEFAULT_PROGRAMME } from "../limits/programme.ts";

export function programmeSettingsFromWire(programme: wire.Programme | undefined): ProgrammeSettings {
  return {
    source: PROGRAMME_SOURCES.fromWire(programme?.source ?? 0) === "plan" ? "plan" : "fleet",
    // Control has checked it.
    view: (programme?.view as CameraView | undefined) ?? DEFAULT_PROGRAMME.view,
  };
}

export function programmeFromWire({ programme, screens }: wire.ProgrammeStatus): Programme {
  return {
    ...programmeSettingsFromWire(programme),
    screens: screens.map(({ id, name, address, report }) => ({
      id,
      name: name || null,
      address,
      state: SCREEN_STATES.fromWire(report?.state ?? 0),
      background: SCREEN_BACKGROUNDS.fromWire(report?.background ?? 0),
    })),
  };
}
