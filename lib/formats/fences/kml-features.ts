// The placemarks of a KML file, as GeoJSON features.
import { quote } from "#contract/api/validation-issues.ts";
import { fenceFileMessages } from "#contract/messages/fence-files.ts";
import { xmlMessages } from "#contract/messages/xml.ts";
import { ImportError } from "../files/import-error.ts";
import { KML_ROOTS } from "../files/map-text.ts";
import { XmlReader, type XmlVisitor } from "../files/xml-reader.ts";
import type { MapFeature, MapShape, Position } from "./map-features.ts";

/** A style's id counts too, since one like `#no-fly` may be all that gives a zone's kind. */
const PROPERTY_ELEMENTS = ["name", "address", "description", "styleUrl"];
/** These have an altitude mode that is not the geometry's. */
const VIEW_ELEMENTS = ["LookAt", "Camera", "LatLonAltBox"];

/** A Document or a Folder. Its name may come after its placemarks. */
interface Container {
  element: string;
  name: string;
}

type Placemark = Omit<MapFeature, "folders" | "title"> & { containers: Container[] };

export function kmlFeatures(text: string, entry: string): MapFeature[] {
  const xml = new XmlReader(text, entry);
  return xml.read((root) => {
    if (KML_ROOTS.includes(root)) return featureVisitor(xml);
    throw new ImportError(entry, fenceFileMessages.fenceFileOtherXml());
  });
}

function featureVisitor(xml: XmlReader): XmlVisitor<MapFeature[]> {
  const placemarks: Placemark[] = [];
  /** The innermost first. */
  let containers: Container[] = [];
  let placemark: Placemark | undefined;
  let points: Position[] = [];
  let rings: Position[][] | undefined;
  let dataName = "";
  let startLine = 0;

  function endInPlacemark(name: string, feature: Placemark): void {
    const add = (geometry: MapShape["geometry"]): void => void feature.shapes.push({ geometry, members: {} });
    const { parent = "" } = xml;
    if (name === "coordinates") points = positionsOf(xml, startLine);
    else if (name === "coord") points.push(...positionsOf(xml, startLine, xml.text.replace(/[\s,]+/g, ",")));
    else if (name === "LinearRing" && rings) {
      const ring = `${points[0]}` === `${points.at(-1)}` ? points : [...points, points[0]];
      if (ring.length >= 4) rings.push(ring);
    } else if (name === "Polygon") {
      if (rings?.length) add({ type: "Polygon", coordinates: rings });
      rings = undefined;
    } else if (name === "Point" || (name === "Track" && points.length === 1)) {
      if (points.length > 0) add({ type: "Point", coordinates: points[0] });
    } else if (name === "LineString" || name === "LinearRing" || name === "Track") {
      if (points.length > 1) add({ type: "LineString", coordinates: points });
    } else if (name === "altitudeMode" && !VIEW_ELEMENTS.includes(parent)) feature.altitudeMode ??= xml.text;
    else if (name === "SimpleData" || (name === "value" && parent === "Data")) feature.properties[dataName] = xml.text;
    else if (PROPERTY_ELEMENTS.includes(name) && (parent === "Placemark" || parent === "NetworkLink")) {
      feature.properties[name] ||= xml.text;
    } else if (name === "Placemark" || name === "NetworkLink") {
      // A link is never followed, so the zones behind it are reported as not understood.
      if (name === "NetworkLink") add({ type: "Other", given: name });
      placemark = undefined;
    }
  }

  return {
    start(name, attributes) {
      startLine = xml.line;
      if (name === "Document" || name === "Folder") containers = [{ element: name, name: "" }, ...containers];
      else if (name === "Placemark" || name === "NetworkLink") {
        placemark = { properties: {}, shapes: [], containers };
        placemarks.push(placemark);
      } else if (name === "Data" || name === "SimpleData") dataName = attributes.name ?? "";
      else if (name === "Polygon") rings = [];
      else if (name === "Point" || name === "LineString" || name === "LinearRing" || name === "Track") points = [];
    },
    end(name) {
      if (name === "Document" || name === "Folder") containers = containers.slice(1);
      else if (placemark) endInPlacemark(name, placemark);
      else if (name === "name" && containers.length > 0 && xml.parent === containers[0].element) {
        containers[0].name ||= xml.text;
      }
    },
    finish() {
      // Unlike a log, a map that was cut short is refused: the zones that it lost may be keep-outs.
      if (xml.parent) throw xml.error(xmlMessages.xmlUnclosed({ element: xml.parent }));
      return placemarks.map(({ containers, ...feature }) => {
        const names = containers.map(({ name }) => name);
        // The outermost document gives the title. One within it serves as a folder.
        const title = containers.at(-1)?.element === "Document" ? names.pop() : undefined;
        return { ...feature, folders: names, title: title ?? "" };
      });
    },
  };
}

/** Refuses a point that cannot be read, since dropping it would change an outline silently. */
function positionsOf(xml: XmlReader, line: number, text = xml.text): Position[] {
  const parts = text.split(",").map((part) => part.trim());
  const tuples = parts.join(",").split(/\s+/).filter(Boolean);
  return tuples.map((tuple) => {
    const position = tuple.replace(/,$/, "").split(",").map(Number);
    if (/^[^,]+,[^,]+(,[^,]*)?$/.test(tuple) && position.every(Number.isFinite)) return position;
    throw xml.error(fenceFileMessages.fenceKmlBadPoint({ text: quote(tuple) }), line);
  });
}
