import type { ComponentChild, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Drone } from "#client/index.ts";
import { POSITION_STALE_MS } from "#contract/stream/frame.ts";
import { TELEMETRY_FIELDS } from "#contract/telemetry/fields.ts";
import { jsonValueIn } from "#contract/telemetry/json.ts";
import { cssColorOfLed } from "#core/drones/led-levels.ts";
import { TICK_MS } from "#session/link/link.ts";
import { LIVE } from "#session/link/owners.ts";
import { usePoll, valueIn } from "#session/link/use-poll.ts";
import { useSession } from "#session/session.ts";
import { Slot } from "#session/slots/slots.tsx";
import { errorText } from "#ui/language/messages.ts";
import { formatAge, formatCoordinate, formatMetres, NO_VALUE } from "#ui/language/quantities.ts";
import { Facts } from "#ui/widgets/facts.tsx";
import { ownerName } from "../bindings/owner-name.ts";
import { StatusLabel } from "../table/status-label.tsx";
import { HEALTH_FIELDS, HealthSection, telemetryFacts } from "./health-section.tsx";
import { MessagesSection } from "./messages-section.tsx";
import { strings } from "./strings.ts";

type FactList = Record<string, ComponentChild>;

export function Inspector(): JSX.Element {
  const id = useSession().selection.id.value;
  return (
    <div class="panel-body compact inspector">
      {id === undefined ? <p class="hint">{strings().empty}</p> : <Selected id={id} />}
    </div>
  );
}

function Selected({ id }: { id: number }): JSX.Element {
  const { link, picture } = useSession();
  const source = picture.source.value;
  const reading = usePoll(link, `${source.key} ${id}`, TICK_MS, () => source.readDrone(id));
  const drone = valueIn(reading);
  const isStale = drone?.status === "connected" && (drone.positionAgeMs ?? 0) > POSITION_STALE_MS;
  const text = strings();
  const absence = picture.isPast.value ? text.notThen : text.gone;
  return (
    <>
      <header>
        <h3>{text.drone(id)}</h3>
        {drone?.name && <bdi class="drone-name">{drone.name}</bdi>}
        {drone && drone.status !== "unknown" && <StatusLabel status={isStale ? "stale" : drone.status} />}
        <Slot name="inspectorActions" props={{ id }} />
      </header>
      <DroneName id={id} />
      {drone?.isAircraft && <Slot name="inspectorNotices" props={{ id, name: drone.name }} />}
      {reading && !drone && (
        <p class="hint">{"failure" in reading ? text.failed(errorText(reading.failure)) : absence}</p>
      )}
      {drone && picture.isFrozen.value && <p class="hint">{text.notFrozen}</p>}
      {drone && <Details drone={drone} />}
    </>
  );
}

function Details({ drone }: { drone: Drone }): JSX.Element {
  const { link, picture } = useSession();
  const { positionCm, reported, positionAgeMs } = drone;
  const owners = picture.owners.value;
  const text = strings();
  const metres = (lengthCm = NaN): string => formatMetres(lengthCm, 2);
  const isHidden = drone.owner !== LIVE;
  const condition = drone.isAircraft && (
    <>
      {isHidden && <p class="hidden-aircraft">{text.hiddenAircraft}</p>}
      <HealthSection drone={drone} />
      <MessagesSection id={drone.id} />
    </>
  );
  return (
    <>
      {!isHidden && condition}
      <Section
        facts={{
          [text.north]: metres(positionCm?.x),
          [text.east]: metres(positionCm?.y),
          [text.height]: metres(positionCm?.z),
        }}
      />
      <Slot name="inspectorSections" props={{ id: drone.id }} />
      {isHidden && condition}
      {drone.isAircraft && <Aircraft drone={drone} />}
      <Section facts={{ ...attitudeFacts(reported.attitudeDeg), ...ledFacts(reported.led) }} />
      <Section
        class="sources"
        facts={{
          [text.heardAge]: Number.isNaN(drone.ageMs) ? NO_VALUE : text.ago(formatAge(drone.ageMs)),
          [text.positionAge]: positionAgeMs === null ? NO_VALUE : text.ago(formatAge(positionAgeMs)),
          [text.owner]: ownerName(link, owners.all[owners.ofId[drone.id]]),
        }}
      />
    </>
  );
}

function attitudeFacts({ roll, pitch, yaw }: Drone["reported"]["attitudeDeg"]): FactList {
  const text = strings();
  if (roll === null && pitch === null && yaw === null) return { [text.attitude]: <NotReported /> };
  const degrees = (angleDeg: number | null): string => (angleDeg === null ? NO_VALUE : formatDegrees(angleDeg));
  return { [text.roll]: degrees(roll), [text.pitch]: degrees(pitch), [text.yaw]: degrees(yaw) };
}

function formatDegrees(angleDeg: number): string {
  // Rounding first keeps a value just below zero from reading "-0.0".
  return `${Number(angleDeg.toFixed(1)).toFixed(1).replace("-", "−")}°`;
}

function ledFacts(led: Drone["reported"]["led"]): FactList {
  const text = strings();
  if (!led) return { [text.led]: <NotReported /> };
  const { r, g, b, brightness } = led;
  return {
    [text.led]: (
      <span title={text.color}>
        <span class="swatch" style={{ background: cssColorOfLed(r, g, b) }} />
        {r}, {g}, {b}
      </span>
    ),
    [text.brightness]: `${brightness} / 255`,
  };
}

function NotReported(): JSX.Element {
  return <span class="hint">{strings().notReported}</span>;
}

function Aircraft({ drone }: { drone: Drone }): JSX.Element {
  const text = strings();
  const { gps } = drone;
  const fields = TELEMETRY_FIELDS.filter((field) => field.label && !HEALTH_FIELDS.includes(field));
  const expected = fields.filter(({ isExpected }) => isExpected);
  const further = fields.filter((field) => !field.isExpected && jsonValueIn(drone, field) !== null);
  return (
    <section>
      <h4>{text.aircraft}</h4>
      <Facts
        facts={{
          ...telemetryFacts(drone, expected),
          [text.aboveSea]: formatMetres((gps?.altitudeM ?? NaN) * 100, 2),
          [text.aboveHome]: formatMetres((gps?.relativeAltitudeM ?? NaN) * 100, 2),
          [text.latitude]: gps ? formatCoordinate(gps.latitude) : NO_VALUE,
          [text.longitude]: gps ? formatCoordinate(gps.longitude) : NO_VALUE,
        }}
      />
      {further.length > 0 && (
        <details>
          <summary>{text.moreTelemetry}</summary>
          <Facts facts={telemetryFacts(drone, further)} />
        </details>
      )}
    </section>
  );
}

function Section({ class: look, facts }: { class?: string; facts: FactList }): JSX.Element {
  return (
    <section class={look}>
      <Facts facts={facts} />
    </section>
  );
}

/** What the loaded show calls a drone, if anything. */
function DroneName({ id }: { id: number }): JSX.Element | null {
  const name = useDroneNames()?.get(id);
  return name ? <p class="drone-name">{strings().namedInShow(name)}</p> : null;
}

function useDroneNames(): Map<number, string> | undefined {
  const { link, picture } = useSession();
  const show = picture.loadedShow.value;
  // The key leaves out the revision, which every edit of a key changes.
  const subject = show?.kind === "curves" ? [show.id, show.firstId, show.droneCount].join() : undefined;
  const isConnected = link.connected.value;
  const [answer, setAnswer] = useState<{ subject: string; names: Map<number, string> }>();
  useEffect(() => {
    if (!show || !subject || !isConnected) return undefined;
    let isWanted = true;
    link.stage.getDroneNames(show.id).then(
      ({ names }) => isWanted && setAnswer({ subject, names: new Map(names.map(({ id, name }) => [id, name])) }),
      // Ignored: the drone still has its id, and the timeline reports an outage.
      () => undefined,
    );
    return () => {
      isWanted = false;
    };
  }, [link, subject, isConnected]);
  return answer?.subject === subject ? answer?.names : undefined;
}
