import { serverText } from "../language/server-text.ts";
import { valueIn } from "../link/use-poll.ts";
import { LIVE } from "../ownership/owners.ts";
import "./inspector.css";
import type { ComponentChild, JSX } from "preact";
import type { Drone } from "#client/index.ts";
import { GPS_FIXES } from "#contract/limits/enums.ts";
import { POSITION_STALE_MS } from "#contract/stream/frame.ts";
import { cssColorOfLed } from "#core/drones/led-levels.ts";
import { BatteryLabel, FixLabel } from "../coloring/labels.tsx";
import { PlanFacts } from "../compare/plan-facts.tsx";
import { StatusLabel } from "../fleet/status-label.tsx";
import { DroneName } from "../import/drone-name.tsx";
import { formatAge, formatCoordinate, formatMetres, NO_VALUE } from "../language/quantities.ts";
import { Facts } from "../shell/facts.tsx";
import type { Feature } from "../shell/feature.ts";
import { useStation } from "../station.ts";
import { PinButton } from "../tracked/pin-button.tsx";
import { INSPECTOR } from "./selection.ts";
import { strings } from "./strings.ts";
import { useDrone } from "./use-drone.ts";

export const inspector: Feature = {
  view: ({ selectedId }) => ({
    selectedId: { read: () => selectedId.peek() ?? null, show: (id) => (selectedId.value = id ?? undefined) },
  }),
  panels: [
    {
      ...INSPECTOR,
      key: "i",
      icon: "M3 7V4h3M14 4h3v3M17 13v3h-3M6 16H3v-3M10 8a2 2 0 1 0 0 4 2 2 0 0 0 0-4",
      title: () => strings().inspector,
      Body: Inspector,
    },
  ],
  shortcuts: [
    {
      keys: ["Escape"],
      label: () => strings().deselect,
      run({ selectedId, layout }) {
        selectedId.value = undefined;
        layout.open.value = { ...layout.open.value, right: undefined };
      },
    },
  ],
};

function Inspector(): JSX.Element {
  const id = useStation().selectedId.value;
  return (
    <div class="panel-body inspector">
      {id === undefined ? <p class="hint">{strings().empty}</p> : <Selected id={id} />}
    </div>
  );
}

function Selected({ id }: { id: number }): JSX.Element {
  const { link } = useStation();
  const reading = useDrone(link, id);
  const drone = valueIn(reading);
  const isStale = drone?.status === "connected" && (drone.positionAgeMs ?? 0) > POSITION_STALE_MS;
  const text = strings();
  return (
    <>
      <header>
        <h3>{text.drone(id)}</h3>
        {drone && drone.status !== "unknown" && <StatusLabel status={isStale ? "stale" : drone.status} />}
      </header>
      <DroneName id={id} />
      <PinButton id={id} />
      {reading && !drone && (
        <p class="hint">{"failure" in reading ? text.failed(serverText(reading.failure)) : text.gone}</p>
      )}
      {drone && !link.syncing.value && <p class="hint">{text.notFrozen}</p>}
      {drone && <Details drone={drone} />}
    </>
  );
}

function Details({ drone }: { drone: Drone }): JSX.Element {
  const { positionCm, led, attitudeDeg, positionAgeMs } = drone;
  const text = strings();
  const metres = (lengthCm = NaN): string => formatMetres(lengthCm, 2);
  const degrees = (angleDeg: number): string => `${angleDeg.toFixed(1)}°`;
  const color = (
    <>
      <span class="swatch" style={{ background: cssColorOfLed(led.r, led.g, led.b) }} /> {led.r}, {led.g}, {led.b}
    </>
  );
  return (
    <>
      <Section
        title={text.position}
        facts={{
          [text.north]: metres(positionCm?.x),
          [text.east]: metres(positionCm?.y),
          [text.height]: metres(positionCm?.z),
        }}
      />
      <PlanFacts id={drone.id} />
      {drone.isAircraft && <Aircraft drone={drone} />}
      <Section title={text.led} facts={{ [text.color]: color, [text.brightness]: `${led.brightness} / 255` }} />
      <Section
        title={text.attitude}
        facts={{
          [text.roll]: degrees(attitudeDeg.roll),
          [text.pitch]: degrees(attitudeDeg.pitch),
          [text.yaw]: degrees(attitudeDeg.yaw),
        }}
      />
      <Section
        title={text.data}
        facts={{
          [text.owner]: drone.owner === LIVE ? text.liveOwner : drone.owner,
          [text.heardAge]: text.ago(formatAge(drone.ageMs)),
          [text.positionAge]: positionAgeMs === null ? NO_VALUE : text.ago(formatAge(positionAgeMs)),
        }}
      />
    </>
  );
}

function Aircraft({ drone: { gps, gpsFix, battery } }: { drone: Drone }): JSX.Element {
  const text = strings();
  const voltageV = battery?.voltageV ?? undefined;
  return (
    <Section
      title={text.aircraft}
      facts={{
        [text.battery]: (
          <>
            <BatteryLabel percent={battery?.percent ?? NaN} />
            {voltageV !== undefined && ` · ${voltageV.toFixed(1)} V`}
          </>
        ),
        [text.fix]: <FixLabel fix={gpsFix && gpsFix.type !== "unknown" ? GPS_FIXES.indexOf(gpsFix.type) + 1 : NaN} />,
        [text.satellites]: gpsFix?.satellites ?? NO_VALUE,
        [text.latitude]: gps ? formatCoordinate(gps.latitude) : NO_VALUE,
        [text.longitude]: gps ? formatCoordinate(gps.longitude) : NO_VALUE,
        [text.aboveSea]: formatMetres((gps?.altitudeM ?? NaN) * 100, 2),
        [text.aboveHome]: formatMetres((gps?.relativeAltitudeM ?? NaN) * 100, 2),
      }}
    />
  );
}

function Section({ title, facts }: { title: string; facts: Record<string, ComponentChild> }): JSX.Element {
  return (
    <section>
      <h4>{title}</h4>
      <Facts facts={facts} />
    </section>
  );
}
