import "./tiles.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useScene } from "#scene/scene.ts";
import { CommandButton } from "#session/controls/command-button.tsx";
import { formatCoordinate, formatCount } from "#ui/language/quantities.ts";
import { Alert } from "#ui/widgets/alert.tsx";
import { Button } from "#ui/widgets/button.tsx";
import { strings } from "./strings.ts";
import { tilesOf } from "./tiles-state.ts";
import type { TilesetPlace } from "./tileset-place.ts";

export function RetryButton(): JSX.Element | null {
  const tiles = tilesOf(useScene());
  return tiles.trouble.value ? <Button label={strings().retry} class="raised" onClick={() => tiles.retry()} /> : null;
}

/** The coordinates of the tileset's centre, and the way there from the anchor. */
export function TilesetWhereabouts(): JSX.Element | null {
  const { whereabouts, place, course } = tilesOf(useScene());
  const text = strings();
  if (whereabouts.value === "worldwide") return <p class="hint">{text.worldwide}</p>;
  if (!place.value) return null;
  const { latitude, longitude } = place.value;
  return (
    <p>
      {text.centre(`${formatCoordinate(latitude)}, ${formatCoordinate(longitude)}`)}
      {course.value && <span class="hint tileset-course">{describeCourse(course.value)}</span>}
    </p>
  );
}

export function AnchorHereButton({ place }: { place: TilesetPlace }): JSX.Element {
  const scene = useScene();
  const { status, liveLimits } = scene.session.link;
  const text = strings();
  // After a reset of the anchor, the fences on Earth are still where the last one put them.
  const movesThings = status.value?.anchor.isSet !== false || liveLimits.value?.fences.some((fence) => fence.pointsGeo);
  const [isGroundUnknown, setGroundUnknown] = useState(false);
  return (
    <>
      {" "}
      <CommandButton
        label={text.anchorHere}
        hint={text.anchorHereHint}
        look="raised"
        needs="setAnchor"
        confirm={movesThings ? text.anchorQuestion : undefined}
        run={async () => setGroundUnknown(!(await tilesOf(scene).anchorAt(place)))}
      />
      <Alert text={isGroundUnknown && text.groundUnknown} />
    </>
  );
}

function describeCourse({ distanceM, bearingDeg }: { distanceM: number; bearingDeg: number }): string {
  const text = strings();
  if (distanceM < 1) return text.atAnchor;
  const distanceKm = distanceM / 1000;
  const far = distanceKm < 100 ? `${distanceKm.toFixed(1)} km` : `${formatCount(distanceKm)} km`;
  return text.course(
    distanceKm < 1 ? `${formatCount(distanceM)} m` : far,
    text.points[Math.round(bearingDeg / 45) % 8],
  );
}
