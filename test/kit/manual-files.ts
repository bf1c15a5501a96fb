// The files that the manual's commands name, which a reader would have of their own.
import { mkdir, symlink, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { globalPosition, tlogRecord } from "./mavlink.ts";
import { greyPng } from "./scenery.ts";
import { skycOf } from "./skyc.ts";

const [LATITUDE, LONGITUDE] = [39.9042, 116.4074];
const STEPS = [0, 1, 2, 3];

/** Makes the folder look like a clone with a reader's files in it. The show keeps to every limit and to the fence. */
export async function furnish(folder: string): Promise<void> {
  await mkdir(join(folder, "drones"));
  for (const name of ["dist", "examples"]) await symlink(resolve(name), join(folder, name));
  const files = {
    "finale.skyc": skycOf([0, 10].map(climber), { meta: { title: "Finale" } }),
    "flight.tlog": Buffer.concat(STEPS.map(logRecord)),
    "flight.gpx": `<gpx version="1.1"><trk><trkseg>${STEPS.map(trackPoint).join("")}</trkseg></trk></gpx>`,
    "survey.kml": kmlOf(`<LineString>${coordinatesOf([0, 0], [0, 1], [1, 1])}</LineString>`),
    "site.kml": kmlOf(polygonOf([-2, -2], [-2, 2], [2, 2], [2, -2], [-2, -2])),
    "hills.png": greyPng([0, 40].map((level) => [level, level + 20])),
    "drones/1.csv": csvOf(0),
    "drones/2.csv": csvOf(10),
  };
  for (const [name, content] of Object.entries(files)) await writeFile(join(folder, name), content);
}

function climber(x: number): { trajectory: object } {
  return { trajectory: { version: 1, points: [0, 10].map((step) => [step, [x, 0, step], []]) } };
}

function logRecord(step: number): Buffer {
  const place = { latitude: LATITUDE, longitude: LONGITUDE, altitudeM: 50 + step, relativeAltitudeM: step };
  return tlogRecord(1.7e15 + step * 500_000, globalPosition({ system: 200, sequence: step, ...place }));
}

function trackPoint(step: number): string {
  const place = `lat="${LATITUDE + step / 10_000}" lon="${LONGITUDE}"`;
  return `<trkpt ${place}><ele>${50 + step}</ele><time>2024-01-01T00:00:${step}0Z</time></trkpt>`;
}

/** Each point is north and east, in thousandths of a degree. */
function coordinatesOf(...points: number[][]): string {
  const triples = points.map(([north, east]) => `${LONGITUDE + east / 1000},${LATITUDE + north / 1000},80`);
  return `<coordinates>${triples.join(" ")}</coordinates>`;
}

/** On the ground, or its points' heights would be a ceiling that no check understands. */
function polygonOf(...points: number[][]): string {
  return `<Polygon><altitudeMode>clampToGround</altitudeMode><outerBoundaryIs><LinearRing>${coordinatesOf(...points)}</LinearRing></outerBoundaryIs></Polygon>`;
}

function kmlOf(geometry: string): string {
  return `<kml xmlns="http://www.opengis.net/kml/2.2"><Placemark>${geometry}</Placemark></kml>`;
}

function csvOf(x: number): string {
  return `Time [msec],x [m],y [m],z [m],Red,Green,Blue\n0,${x},0,0,255,0,0\n10000,${x},0,10,0,0,255\n`;
}
