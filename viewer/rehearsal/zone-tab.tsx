import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Box3 } from "three";
import type { DropZone, PositionCm, ShowSummary } from "#client/index.ts";
import { formatCount, formatMetres } from "../language/quantities.ts";
import { serverText } from "../language/server-text.ts";
import { Progress } from "../library/long-work.tsx";
import { Allowed, WhyNot } from "../people/allowed.tsx";
import { checkerOf } from "../safety/check/checker.ts";
import { MomentList } from "../safety/check/moment-list.tsx";
import { strings as checkStrings } from "../safety/check/strings.ts";
import { fenceName } from "../safety/fences/fence-list.tsx";
import { Check } from "../settings/check.tsx";
import { CommandButton, Refusal } from "../shell/command.tsx";
import { Facts } from "../shell/facts.tsx";
import { inScene } from "../stage/scene-frame.ts";
import { useStation } from "../station.ts";
import { deskOf } from "./desk.ts";
import { Setup } from "./setup.tsx";
import { strings } from "./strings.ts";
import { type Found, zoneFinderOf } from "./zone-finder.ts";

export function ZoneTab(): JSX.Element {
  return <Setup Actions={Finding} />;
}

function Finding({ show }: { show: ShowSummary }): JSX.Element {
  const finder = zoneFinderOf(useStation());
  const found = finder.found.value;
  const actions = useRef<HTMLDivElement>(null);
  const [finds, setFinds] = useState(0);
  // Above the editor the panel is short, and the verdict would appear out of sight.
  useEffect(() => {
    if (finds > 0) actions.current?.scrollIntoView({ block: "start" });
  }, [finds]);
  const text = strings();
  return (
    <>
      <div class="field" ref={actions}>
        <Actions show={show} onFound={() => setFinds((count) => count + 1)} />
        <WhyNot needs="operator" />
        <Refusal error={finder.error.value} />
      </div>
      {found ? <Result {...found} /> : <p class="hint">{text.zoneIntro}</p>}
    </>
  );
}

function Actions({ show, onFound }: { show: ShowSummary; onFound(): void }): JSX.Element {
  const station = useStation();
  const finder = zoneFinderOf(station);
  const checker = checkerOf(station);
  const work = finder.work.value ?? checker.work.value;
  const failure = checker.failure.value;
  const text = strings();
  const find = async (): Promise<void> => {
    const zone = await finder.find(show);
    if (!zone) return;
    onFound();
    // With drones on stage, the camera has something else to watch.
    if (!station.link.sampleFrame()?.count) station.director.survey(boundsOf(zone));
  };
  if (work) {
    const { name } = work.show;
    const job = station.link.shows.value?.jobs.findLast((job) => job.name === name);
    const label = (): string => (checker.work.value ? checkStrings().working[checker.work.value.kind] : text.finding);
    return <Progress kind="dropZone" name={name} progress={job?.progress ?? null} cancel={work.cancel} label={label} />;
  }
  return (
    <div class="chips">
      <Allowed needs="operator">
        <button type="button" class="primary" disabled={deskOf(station).form.value.faults.length > 0} onClick={find}>
          {text.find}
        </button>
      </Allowed>
      {finder.found.value && (
        <>
          <button type="button" class="raised" title={text.reportHint} onClick={() => checker.downloadReport(show)}>
            {checkStrings().report}
          </button>
          <CommandButton
            label={text.forget}
            look="raised"
            needs="operator"
            confirm={text.forgetting}
            run={() => finder.forget(show.id)}
          />
        </>
      )}
      {failure?.showId === show.id && <Refusal error={failure.error} />}
    </div>
  );
}

function Result({ zone, fences }: Found): JSX.Element {
  const station = useStation();
  const { isShown, outdatedBy } = zoneFinderOf(station);
  const text = strings();
  const verdict = zone.passed ? text.clear : text.breaks(zone.breaches.length);
  const visit = (positionCm?: PositionCm): void => {
    isShown.value = true;
    if (positionCm) station.director.closeIn(inScene(positionCm));
    else station.director.survey(boundsOf(zone));
  };
  return (
    <>
      <div class="field verdict" data-outdated={!!outdatedBy.value} aria-live="polite">
        {outdatedBy.value && <p class="warning">{text.outdated[outdatedBy.value]}</p>}
        <p class={zone.passed ? "headline" : "headline error"}>{fences.length > 0 ? verdict : text.noFences}</p>
        <p class="hint">{checkStrings().advice}</p>
        {zone.warnings.map((warning) => (
          <p key={warning} class="hint warning">
            {serverText(warning)}
          </p>
        ))}
      </div>
      {zone.breaches.length > 0 && (
        <MomentList
          label={text.breaches}
          items={zone.breaches}
          onVisit={({ positionCm }) => visit(positionCm)}
          rowOf={({ fence, kind, depthM, droneId, droneCount, timeS, positionCm }) => ({
            moment: { timeS, droneIds: [droneId], positionCm },
            title: fenceName(fences, fence),
            value: text.depth[kind](formatMetres(depthM * 100, 1)),
            isTrouble: true,
            droneCount,
          })}
        />
      )}
      <div class="field">
        <Facts
          facts={{
            [text.quantities.windMps]: `${zone.conditions.windMps} m/s · ${zone.conditions.windFromDeg}°`,
            [text.area]: `${formatCount(zone.areaM2)} m²`,
            [text.drift]: formatMetres(zone.farthestDriftM * 100, 1),
          }}
        />
        <Check label={text.draw} checked={isShown.value} onChange={(isOn) => (isShown.value = isOn)} />
        <button type="button" class="raised" onClick={() => visit()}>
          {text.survey}
        </button>
      </div>
    </>
  );
}

function boundsOf({ grid: { cornerCm, cellCm, rows, columns } }: DropZone): Box3 {
  const farCm = { x: cornerCm.x + rows * cellCm, y: cornerCm.y + columns * cellCm };
  return new Box3().setFromPoints([cornerCm, farCm].map((pointCm) => inScene({ ...pointCm, z: 0 })));
}
