/** Bits of SYS_STATUS's sensor masks. */
export const SENSORS = {
  gyroscope: 0x01,
  accelerometer: 0x02,
  compass: 0x04,
  barometer: 0x08,
  gps: 0x20,
  /** Of rates, attitude, yaw, altitude and position. */
  controllers: 0x7c00,
  motors: 0x8000,
  geofence: 0x10_0000,
  estimator: 0x20_0000,
  logging: 0x100_0000,
  battery: 0x200_0000,
  preArm: 0x1000_0000,
} as const;

export const SHOW_STAGES = {
  off: 0,
  starting: 1,
  waiting: 2,
  takingOff: 3,
  performing: 4,
  landing: 7,
  landed: 8,
  error: 9,
  lightsOnGround: 10,
} as const;

export const COPTER_MODES = { land: 9, show: 127 } as const;
export const SYSTEM_STATES = { standby: 3, active: 4, critical: 5 } as const;
export const AUTHORISATIONS = { none: 0, live: 1, lightsOnly: 3 } as const;
export const SEVERITIES = { critical: 2, warning: 4, information: 6 } as const;

export interface GpsQuality {
  /** MAVLink's GPS_FIX_TYPE. */
  fix: number;
  satellites: number;
  hdop: number;
  vdop: number;
  /** 0 without a fix. */
  horizontalAccuracyM: number;
  verticalAccuracyM: number;
}

export interface StatusText {
  severity: number;
  /** At most 50 bytes. */
  text: string;
}

/** All that an ArduCopter show drone says about itself at one moment. */
export interface DroneReport {
  bootMs: number;
  bootCount: number;
  isArmed: boolean;
  mode: number;
  systemState: number;
  /** Bits of `SENSORS`. */
  failedSensors: number;
  batteryPercent: number;
  batteryVoltageV: number;

  latitude: number;
  longitude: number;
  /** Above mean sea level. */
  altitudeM: number;
  aboveHomeM: number;
  northMps: number;
  eastMps: number;
  upMps: number;
  /** From 0 to 360, clockwise from north. */
  headingDeg: number;
  gps: GpsQuality;
  /** RTK correction messages received in the last 5 s. */
  corrections: number;

  stage: number;
  authorisation: number;
  /** Since 1970. NaN without a start time, as is `showClockS`. */
  startUnixMs: number;
  showClockS: number;
  hasShow: boolean;
  /** Both the show's origin and its orientation. */
  hasOrigin: boolean;
  hasGeofence: boolean;
  isFenceBreached: boolean;
  /** Away from its take-off point while it waits, or from its planned position while it performs. */
  isOffPosition: boolean;
  /** 0xRRGGBB. */
  color: number;
}
