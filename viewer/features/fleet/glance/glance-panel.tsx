import "./glance.css";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { parseIdRanges } from "#core/drones/id-ranges.ts";
import { Coloring, readingsOf } from "#scene/coloring/coloring.ts";
import { type Scene, useScene } from "#scene/scene.ts";
import { useSession } from "#session/session.ts";
import { commonStrings } from "#ui/language/common-strings.ts";
import { textFromIds } from "#ui/language/id-ranges.ts";
import { formatCount, NO_VALUE } from "#ui/language/quantities.ts";
import { MARK_LOOKS } from "./mark-looks.ts";
import { RedrawSchedule } from "./redraw-schedule.ts";
import { strings } from "./strings.ts";
import { TileCanvas } from "./tile-canvas.tsx";
import { type Fleet, FleetTiles } from "./tiles.ts";

/** A larger fleet is looked at only at every other tick, to leave the time to the stage. */
const MANY_DRONES = 2000;
const TROUBLES = ["alarm", "fault", "lost", "stale", "absent"] as const;

export function GlancePanel(): JSX.Element {
  const { link, picture } = useSession();
  const tiles = useTiles();
  const text = strings();
  if (!link.connected.value && !picture.isPast.value)
    return <p class="panel-body hint">{commonStrings().unknownOffline}</p>;
  if (tiles.count === 0) return <p class="panel-body hint">{text.empty}</p>;
  const sources = new Set(picture.frame?.feeds.map(({ mode }) => mode).filter((mode) => mode !== "live"));
  return (
    <div class="glance">
      <p class="glance-total">
        <b class="headline">{formatCount(tiles.counts.connected)}</b> {text.connected(formatCount(tiles.count))}
        <span class="hint">{Array.from(sources, (mode) => text.sources[mode]).join(" · ")}</span>
      </p>
      <Troubles tiles={tiles} counts={tiles.counts} />
      <TileCanvas tiles={tiles} revision={tiles.revision} />
    </div>
  );
}

/** The counts, which are the key to the marks too. Each opens the list of its drones. */
function Troubles({ tiles, counts }: { tiles: FleetTiles; counts: FleetTiles["counts"] }): JSX.Element {
  const { picture, selection, layout } = useSession();
  const list = (trouble: (typeof TROUBLES)[number]): void => {
    const missingIds = [...(picture.deviations.peek()?.missingIds ?? [])];
    if (trouble === "absent" && picture.isPast.peek()) selection.search(textFromIds(missingIds));
    else if (trouble === "absent") layout.show(missingIds.length > 0 ? "compare" : "rollCall");
    else selection.search(trouble === "alarm" ? textFromIds(tiles.idsInAlarm()) : trouble);
  };
  const fault = picture.health.value.faultIds.reduce((sum, ids) => sum + ids.length, 0);
  const areUnknown = { alarm: !picture.safety.peek(), fault: picture.health.value.groups.length === 0 };
  return (
    <div class="glance-troubles">
      {TROUBLES.filter((trouble) => trouble !== "fault" || picture.hasAircraft.value).map((trouble) => {
        const { path, color, isFilled } = MARK_LOOKS[trouble];
        const isUnknown = (trouble === "alarm" || trouble === "fault") && areUnknown[trouble];
        const count = trouble === "fault" ? fault : counts[trouble];
        return (
          <button key={trouble} type="button" disabled={count === 0} onClick={() => list(trouble)}>
            <svg viewBox="0 0 20 20" aria-hidden="true" style={{ color: count > 0 ? color : "inherit" }}>
              <path d={path} fill={isFilled ? "currentColor" : "none"} />
            </svg>
            {strings().counts[trouble](isUnknown ? NO_VALUE : formatCount(count))}
          </button>
        );
      })}
    </div>
  );
}

/** Brought up to date a few times a second, however often the panel is rendered. */
function useTiles(): FleetTiles {
  const scene = useScene();
  const { link, picture, settings } = scene.session;
  const source = picture.source.value;
  // Its own `Coloring`: the stage's is painted only while it renders, and tells the stage whether it has changed.
  const [tiles, coloring, schedule] = useMemo(
    () => [new FleetTiles(), new Coloring(), new RedrawSchedule()] as const,
    [source],
  );
  const expectedText = picture.expectedIds.value;
  const expectedIds = useMemo(() => parseIdRanges(expectedText), [expectedText]);
  const { colorBy } = settings.current.value;
  const tick = link.tick.value;
  const dueTick = tiles.count > MANY_DRONES ? tick - (tick % 2) : tick;
  return useMemo(() => {
    link.meter.time(() => {
      const fleet = fleetOn(scene, expectedIds, coloring);
      if (schedule.isDue(fleet, tick)) tiles.update(fleet);
    });
    return tiles;
  }, [tiles, dueTick, expectedIds, colorBy]);
}

function fleetOn({ session, swarm }: Scene, expectedIds: Uint16Array, coloring: Coloring): Fleet {
  const { picture, settings } = session;
  const { colorBy } = settings.current.peek();
  const [roster, safety, deviations] = [picture.roster.peek(), picture.safety.peek(), picture.deviations.peek()];
  const nowMs = picture.timeMs();
  if (colorBy !== "led") coloring.paint(colorBy, swarm, readingsOf(picture));
  return {
    frame: picture.frame,
    roster,
    expectedIds: deviations ? [expectedIds, deviations.missingIds] : [expectedIds],
    alarmIds: safety ? [safety.offenderIds, safety.hiddenOffenderIds] : [],
    faultIds: picture.health.peek().faultIds,
    coding: colorBy === "led" ? undefined : { tints: coloring.tints, slotOf: (id) => swarm.slotOf(id) },
    nowMs,
  };
}
