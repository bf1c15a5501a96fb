import { SENSORS, SEVERITIES, type StatusText } from "#formats/mavlink/writing/drone-report.ts";

interface Fault {
  /** For the command's help. */
  help: string;
  /** The aircraft does not arm with it. */
  grounds?: true;
  /** Why its pre-arm checks fail, which also grounds it. */
  preArm?: string;
  /** The bit of SYS_STATUS that turns unhealthy. */
  sensor?: number;
  /** What the aircraft says as it begins, unless it gives its pre-arm reason. */
  says?: StatusText;
}

const critical = (text: string): StatusText => ({ severity: SEVERITIES.critical, text });
const warning = (text: string): StatusText => ({ severity: SEVERITIES.warning, text });

function failed(sensor: number, name: string): Fault {
  const text = `${name} not healthy`;
  return { help: `failed ${name.toLowerCase()}`, sensor, preArm: text, says: critical(text) };
}

const TABLE = {
  "no-show": { help: "no show file", grounds: true },
  "no-origin": { help: "the show's origin and orientation are not set", grounds: true },
  "no-fence": { help: "no geofence" },
  "fence-breach": { help: "outside a geofence that only reports", says: warning("Fence breached") },
  "low-battery": { help: "18%, 3.55 V a cell", says: warning("Battery is low") },
  "critical-battery": { help: "9%, 3.35 V a cell", grounds: true, says: critical("Battery is critical") },
  compass: failed(SENSORS.compass, "Compass"),
  gyroscope: failed(SENSORS.gyroscope, "Gyroscope"),
  accelerometer: failed(SENSORS.accelerometer, "Accelerometer"),
  barometer: failed(SENSORS.barometer, "Barometer"),
  motors: failed(SENSORS.motors, "Motors"),
  prearm: { help: "pre-arm checks fail", preArm: "Accelerometers need calibration" },
  error: { help: "error stage; in flight it falls", grounds: true, says: critical("Motors stopped: show abandoned") },
  "gps-3d": { help: "plain 3D fix" },
  "no-gps": { help: "no fix", sensor: SENSORS.gps, preArm: "No GPS fix", says: critical("GPS fix lost") },
  "no-rtk": { help: "RTK corrections stop; float after 10 s, plain 3D after 60 s" },
  "off-slot": { help: "1.5 m from its place, which it does not notice" },
  "far-off-slot": { help: "4 m from its place, which it reports", grounds: true },
  "wrong-heading": { help: "turned by 90°" },
  unauthorised: { help: "not authorised to start", grounds: true },
  "lights-only": { help: "authorised to play its lights on the ground", grounds: true },
  silent: { help: "sends nothing, and carries on" },
  failsafe: { help: "in failsafe; in flight it lands", grounds: true, says: critical("Failsafe triggered") },
  reboot: { help: "reboots once; in flight it falls" },
  land: { help: "leaves the show and lands where it is" },
} satisfies Record<string, Fault>;

export type FaultName = keyof typeof TABLE;

export const FAULTS: Record<FaultName, Fault> = TABLE;
export const FAULT_NAMES = Object.keys(FAULTS) as FaultName[];

/** An aircraft's faults are the bits of one 32-bit integer. */
export const FAULT_BITS = Object.fromEntries(FAULT_NAMES.map((name, at) => [name, 1 << at])) as Record<
  FaultName,
  number
>;

export const PRE_ARM_FAULTS = bitsWhere(({ preArm }) => preArm !== undefined);
export const GROUNDING_FAULTS = PRE_ARM_FAULTS | bitsWhere(({ grounds }) => grounds === true);

export function faultsIn(bits: number): Fault[] {
  return FAULT_NAMES.filter((name) => bits & FAULT_BITS[name]).map((name) => FAULTS[name]);
}

function bitsWhere(test: (fault: Fault) => boolean): number {
  return FAULT_NAMES.reduce((bits, name) => (test(FAULTS[name]) ? bits | FAULT_BITS[name] : bits), 0);
}
