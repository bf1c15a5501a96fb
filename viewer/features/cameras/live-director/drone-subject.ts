import { MathUtils } from "three";
import type { Subject } from "../director/motion/situation.ts";
import type { FlightEstimate } from "../tracked/flight-estimate.ts";

/** Makes one drone the subject, both live and in a video. */
export function subjectOfDrone(flight: FlightEstimate, radiusM: number, subject: Subject): void {
  const { yaw, pitch, roll } = flight.attitudeDeg;
  const { DEG2RAD } = MathUtils;
  subject.isGroup = false;
  subject.positionM.copy(flight.positionM);
  subject.velocityMps.copy(flight.velocityMps);
  subject.accelerationMps2.copy(flight.accelerationMps2);
  subject.extentM.set(radiusM, radiusM / 3, radiusM);
  subject.attitude = { headingRad: yaw * DEG2RAD, pitchRad: pitch * DEG2RAD, rollRad: roll * DEG2RAD };
}
