import { MathUtils, Vector3 } from "three";
import { expect, test } from "vitest";
import { Director } from "../director/director.ts";
import { headingOf } from "../director/motion/framing.ts";
import { createSituation } from "../director/motion/situation.ts";
import { turnRad } from "../director/motion/spring.ts";
import { FlightEstimate } from "../tracked/flight-estimate.ts";
import { subjectOfDrone } from "./drone-subject.ts";

const FPS = 60;
/** Between two samples at every rate. */
const EVENT_S = 5.02;
const RATES_HZ = [2, 10, 30];

type Path = (showS: number) => Vector3;
const east: Path = (showS) => new Vector3(15 * showS, 20, 0);
/** Clockwise at 15 m/s, starting northward. Its course in radians is 0.3 times the show's time. */
const circle: Path = (showS) => new Vector3(-50 * Math.cos(0.3 * showS), 20, -50 * Math.sin(0.3 * showS));

/** The headings of Follow from the event on. A drone with no position is silent; `isSeek` makes the event a cut. */
function headingsRad(placeAt: (timeS: number) => Vector3 | undefined, rateHz: number, isSeek = false): number[] {
  const [flight, director, situation] = [new FlightEstimate(), new Director(), createSituation()];
  const headings: number[] = [];
  let isCutDue = isSeek;
  for (let picture = 0; picture <= 11 * FPS; picture++) {
    const timeS = picture / FPS;
    const sampleM = picture % (FPS / rateHz) === 0 && placeAt(timeS)?.multiplyScalar(100).round().divideScalar(100);
    situation.isCut = !!sampleM && isCutDue && timeS > EVENT_S;
    isCutDue &&= !situation.isCut;
    if (sampleM && situation.isCut) flight.expectCut(timeS, sampleM);
    if (sampleM) flight.observe(timeS, sampleM);
    subjectOfDrone(flight.advanceTo(timeS), 0.3, situation.subject);
    const { quaternion } = director.step(1 / FPS, situation);
    if (timeS > EVENT_S) headings.push(headingOf(new Vector3(0, 0, -1).applyQuaternion(quaternion)));
  }
  return headings;
}

function swingDeg(headings: number[], fromRad: number): number {
  return MathUtils.radToDeg(Math.max(...headings.map((headingRad) => Math.abs(turnRad(fromRad, headingRad)))));
}

const EVENTS: Record<string, (timeS: number) => Vector3 | undefined> = {
  "a pause": (timeS) => east(Math.min(timeS, EVENT_S)),
  "a pause of two seconds": (timeS) => east(timeS - MathUtils.clamp(timeS - EVENT_S, 0, 2)),
  "a change to a tenth of the speed": (timeS) => east(Math.min(timeS, EVENT_S + (timeS - EVENT_S) / 10)),
  "a stop with a wavering position": (timeS) =>
    east(Math.min(timeS, EVENT_S)).add({ x: 0.01 * Math.sin(timeS * 40), y: 0, z: 0.01 * Math.sin(timeS * 23) }),
  "a stop that goes on into a climb": (timeS) => east(Math.min(timeS, EVENT_S)).setY(20 + 5 * timeS),
  "a silence": (timeS) => (timeS < EVENT_S ? east(timeS) : undefined),
  "a sender that stalls and goes on": (timeS) =>
    timeS < EVENT_S ? east(timeS) : timeS > EVENT_S + 2 ? east(timeS - 2) : undefined,
};

test.each(Object.keys(EVENTS))("Follow stays behind its drone through %s", (name) => {
  for (const rateHz of RATES_HZ) expect(swingDeg(headingsRad(EVENTS[name], rateHz), Math.PI / 2)).toBeLessThan(2);
});

test.each([10, 30])("at %i Hz, a pause in a turn leaves Follow behind its drone", (rateHz) => {
  const headings = headingsRad((timeS) => circle(Math.min(timeS, EVENT_S)), rateHz);
  expect(swingDeg(headings.slice(2 * FPS), 0.3 * EVENT_S)).toBeLessThan(8);
});

test.each([0.1, 3])("a seek back by %d s, playing or paused, is not taken for flight", (backS) => {
  const playing = (timeS: number) => east(timeS > EVENT_S ? timeS - backS : timeS);
  const paused = (timeS: number) => east(timeS > EVENT_S ? 3.5 - backS : Math.min(timeS, 3.5));
  for (const placeAt of [playing, paused])
    expect(swingDeg(headingsRad(placeAt, 30, true), Math.PI / 2)).toBeLessThan(2);
});

test("at a loop, Follow cuts to behind the drone's new course", () => {
  const headings = headingsRad((timeS) => (timeS < EVENT_S ? east(timeS) : east(-timeS)), 30, true);
  expect(swingDeg(headings.slice(FPS / 10), -Math.PI / 2)).toBeLessThan(2);
});
