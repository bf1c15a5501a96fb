import type { OscSettings, TimecodeSettings } from "#contract/api/show-control-schemas.ts";

/** Each is unset unless given, since a stored setting ranks between a flag and the default. */
export interface ShowControlOptions {
  timecodePort?: number | "off";
  timecodeBind?: string;
  timecodeAllow?: string[];
  timecodeStream?: number;
  timecodeListener?: "auto" | "ingest";
  oscPort?: number | "off";
  oscBind?: string;
  oscAllow?: string[];
}

type Given<Fields> = { [Name in keyof Fields]?: Exclude<Fields[Name], undefined> };

/** Without the fields that are unset, so that spreading it undoes nothing. */
export function givenIn<Fields extends object>(fields: Fields): Given<Fields> {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Given<Fields>;
}

export function timecodeFlagsOf(options: ShowControlOptions): Partial<TimecodeSettings> {
  const { timecodePort, timecodeBind: bind, timecodeAllow: allow, timecodeStream: streamId } = options;
  return { ...switchOf(timecodePort), ...givenIn({ bind, allow, streamId }) };
}

export function oscFlagsOf({ oscPort, oscBind: bind, oscAllow: allow }: ShowControlOptions): Partial<OscSettings> {
  return { ...switchOf(oscPort), ...givenIn({ bind, allow }) };
}

function switchOf(port: number | "off" | undefined): { enabled?: boolean; port?: number } {
  if (port === undefined) return {};
  return port === "off" ? { enabled: false } : { enabled: true, port };
}
