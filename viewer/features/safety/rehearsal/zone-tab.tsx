import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Box3 } from "three";
import type { DropZone, PositionCm, ShowSummary } from "#client/index.ts";
import { useScene } from "#scene/scene.ts";
import { Allowed, WhyNot } from "#session/controls/allowed.tsx";
import { CommandButton } from "#session/controls/command-button.tsx";
import { useSession } from "#session/session.ts";
import { inScene } from "#session/swarm/scene-frame.ts";
import { Check } from "#ui/forms/check.tsx";
import { Refusal } from "#ui/forms/command.tsx";
import { formatCount, formatMetres } from "#ui/language/quantities.ts";
import { Button } from "#ui/widgets/button.tsx";
import { Facts } from "#ui/widgets/facts.tsx";
import { Notes } from "#ui/widgets/notes.tsx";
import { Progress } from "#ui/widgets/progress.tsx";
import { checkerOf } from "../check/checker.ts";
import { MomentList } from "../check/moment-list.tsx";
import { strings as checkStrings } from "../check/strings.ts";
import { fenceName } from "../fences/fence-list.tsx";
import { Setup } from "./conditions-form.tsx";
import { rehearsalStateOf } from "./rehearsal-state.ts";
import { strings } from "./strings.ts";
import { type Found, zoneFinderOf } from "./zone-finder.ts";

export function ZoneTab(): JSX.Element {
  return <Setup Actions={Finding} />;
}

function Finding({ show }: { show: ShowSummary }): JSX.Element {
  const finder = zoneFinderOf(useScene());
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
        <WhyNot needs="findDropZone" />
        <Refusal error={finder.task.failure.value?.error} />
      </div>
      {found ? <Result {...found} /> : <p class="hint">{text.zoneIntro}</p>}
    </>
  );
}

function Actions({ show, onFound }: { show: ShowSummary; onFound(): void }): JSX.Element {
  const session = useSession();
  const scene = useScene();
  const finder = zoneFinderOf(scene);
  const checker = checkerOf(session);
  const checking = checker.task.running.value;
  const work = finder.task.running.value ?? checking;
  const failure = checker.task.failure.value;
  const text = strings();
  const hasFaults = rehearsalStateOf(scene).form.value.faults.length > 0;
  const find = async (): Promise<void> => {
    const zone = await finder.find(show);
    if (!zone) return;
    onFound();
    // Move the camera only if there are no drones to watch.
    if (!session.link.sampleFrame()?.count) scene.rig.lookDown(boundsOf(zone));
  };
  if (work) {
    const { name } = work.show;
    const job = session.link.shows.value?.jobs.findLast((job) => job.name === name);
    const label = checking ? checkStrings().working[checking.kind] : text.finding;
    return <Progress progress={job?.progress ?? null} cancel={work.cancel} label={label} />;
  }
  return (
    <div class="chips">
      <Allowed needs="findDropZone">
        <Button label={text.find} class="primary" disabled={hasFaults} onClick={find} />
      </Allowed>
      {finder.found.value && (
        <>
          <Button
            label={checkStrings().report}
            class="raised"
            title={text.reportHint}
            onClick={() => checker.downloadReport(show)}
          />
          <CommandButton
            label={text.forget}
            look="raised"
            needs="forgetDropZone"
            confirm={text.forgetting}
            run={() => finder.forget(show.id)}
          />
        </>
      )}
      {failure?.show.id === show.id && <Refusal error={failure.error} />}
    </div>
  );
}

function Result({ zone, fences }: Found): JSX.Element {
  const scene = useScene();
  const { isShown, outdatedBy } = zoneFinderOf(scene);
  const text = strings();
  const verdict = zone.passed ? text.clear : text.breaks(zone.breaches.length);
  const visit = (positionCm?: PositionCm): void => {
    isShown.value = true;
    if (positionCm) scene.rig.focusOn(inScene(positionCm));
    else scene.rig.lookDown(boundsOf(zone));
  };
  return (
    <>
      <div class="field verdict" data-outdated={!!outdatedBy.value} aria-live="polite">
        {outdatedBy.value && <p class="warning">{text.outdated[outdatedBy.value]}</p>}
        <p class={zone.passed ? "headline" : "headline error"}>{fences.length > 0 ? verdict : text.noFences}</p>
        <p class="hint">{checkStrings().advice}</p>
        <Notes notes={zone.notes} />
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
        <Button label={text.viewFromAbove} class="raised" onClick={() => visit()} />
      </div>
    </>
  );
}

function boundsOf({ grid: { cornerCm, cellCm, rows, columns } }: DropZone): Box3 {
  const farCm = { x: cornerCm.x + rows * cellCm, y: cornerCm.y + columns * cellCm };
  return new Box3().setFromPoints([cornerCm, farCm].map((pointCm) => inScene({ ...pointCm, z: 0 })));
}
