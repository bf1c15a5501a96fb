/** The messages that we know, with the seed of each one's checksum (MAVLink's CRC_EXTRA). */
export const MESSAGES = {
  HEARTBEAT: { id: 0, seed: 50 },
  SYS_STATUS: { id: 1, seed: 124 },
  SYSTEM_TIME: { id: 2, seed: 137 },
  GPS_RAW_INT: { id: 24, seed: 24 },
  ATTITUDE: { id: 30, seed: 39 },
  ATTITUDE_QUATERNION: { id: 31, seed: 246 },
  LOCAL_POSITION_NED: { id: 32, seed: 185 },
  GLOBAL_POSITION_INT: { id: 33, seed: 104 },
  GPS_GLOBAL_ORIGIN: { id: 49, seed: 39 },
  RADIO_STATUS: { id: 109, seed: 185 },
  BATTERY_STATUS: { id: 147, seed: 154 },
  FENCE_STATUS: { id: 162, seed: 189 },
  DATA16: { id: 169, seed: 234 },
  DATA32: { id: 170, seed: 73 },
  DATA64: { id: 171, seed: 181 },
  DATA96: { id: 172, seed: 22 },
  LED_CONTROL: { id: 186, seed: 72 },
  EKF_STATUS_REPORT: { id: 193, seed: 71 },
  ESTIMATOR_STATUS: { id: 230, seed: 163 },
  VIBRATION: { id: 241, seed: 90 },
  HOME_POSITION: { id: 242, seed: 104 },
  EXTENDED_SYS_STATE: { id: 245, seed: 130 },
  STATUSTEXT: { id: 253, seed: 83 },
} as const;

export type MessageName = keyof typeof MESSAGES;

export const MESSAGES_BY_ID = new Map<number, { name: MessageName; seed: number }>(
  Object.entries(MESSAGES).map(([name, { id, seed }]) => [id, { name: name as MessageName, seed }]),
);
