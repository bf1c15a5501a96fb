import { FLEET_TABLE_FIELDS } from "#contract/telemetry/fields.ts";

/** Words need more room than numbers. */
const TELEMETRY_PX = FLEET_TABLE_FIELDS.map(({ valueLabels }) => (valueLabels ? 70 : 56));
const OWNER_PX = 76;
/** By how much the other columns narrow while telemetry is shown. See fleet.css. */
const NARROWED_PX = 46;

export const TELEMETRY_WIDTHS = TELEMETRY_PX.map((widthPx) => `${widthPx}px`).join(" ");

/** How much wider the optional columns make the table. */
export function optionalColumnsPx(hasAircraft: boolean, hasOwner: boolean): number {
  const telemetryPx = TELEMETRY_PX.reduce((sum, widthPx) => sum + widthPx, -NARROWED_PX);
  return (hasAircraft ? telemetryPx : 0) + (hasOwner ? OWNER_PX : 0);
}
