import type { JSX } from "preact";
import { Box3 } from "three";
import type { DropZone, PositionCm, ShowSummary } from "#client/index.ts";
import { useScene } from "#scene/scene.ts";
import { Allowed, WhyNot } from "#session/controls/allowed.tsx";
import { CommandButton } from "#session/controls/command-button.tsx";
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
  const found = zoneFinderOf(useScene()).found.value;
  return (
    <Setup Start={Compute} Outcome={Outcome}>
      {!found && <p class="hint">{strings().zoneIntro}</p>}
    </Setup>
  );
}

function Compute({ show }: { show: ShowSummary }): JSX.Element {
  const scene = useScene();
  const finder = zoneFinderOf(scene);
  const isBarred = rehearsalStateOf(scene).form.value.faults.length > 0 || !!finder.task.running.value;
  const find = async (): Promise<void> => {
    const zone = await finder.find(show);
    // Move the camera only if there are no drones to watch.
    if (zone && !scene.session.link.sampleFrame()?.count) scene.rig.lookDown(boundsOf(zone));
  };
  return (
    <Allowed needs="findDropZone">
      <Button label={strings().find} class="primary" disabled={isBarred} onClick={find} />
    </Allowed>
  );
}

function Outcome({ show }: { show: ShowSummary }): JSX.Element {
  const scene = useScene();
  const { task, found } = zoneFinderOf(scene);
  const work = task.running.value;
  const job = scene.session.link.shows.value?.jobs.findLast(
    ({ kind, name }) => kind === "dropZone" && name === work?.show.name,
  );
  return (
    <>
      {work && <Progress progress={job?.progress ?? null} cancel={work.cancel} label={strings().finding} />}
      <WhyNot needs="findDropZone" />
      {task.failure.value?.show.id === show.id && <Refusal error={task.failure.value.error} />}
      {found.value && <Result {...found.value} show={show} />}
    </>
  );
}

function Result({ zone, fences, show }: Found & { show: ShowSummary }): JSX.Element {
  const scene = useScene();
  const finder = zoneFinderOf(scene);
  const { outdatedBy } = finder;
  const checker = checkerOf(scene.session);
  const saveReport = (): void => {
    checker.open(show);
    void checker.downloadReport(show);
  };
  const text = strings();
  const verdict = zone.passed ? text.clear : text.breaks(zone.breaches.length);
  const visit = (positionCm?: PositionCm): void => {
    finder.draw(true);
    if (positionCm) scene.rig.focusOn(inScene(positionCm), show.id);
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
        {outdatedBy.value !== "show" && (
          <Check label={text.draw} checked={!!finder.drawn.value} onChange={(isOn) => finder.draw(isOn)} />
        )}
        <div class="chips">
          <Button
            label={text.viewFromAbove}
            class="raised"
            disabled={outdatedBy.value === "show"}
            onClick={() => visit()}
          />
          <Button
            label={checkStrings().report}
            class="raised"
            title={text.reportHint}
            disabled={!!checker.task.running.value}
            onClick={saveReport}
          />
          <CommandButton
            label={text.forget}
            look="raised"
            needs="forgetDropZone"
            confirm={text.forgetting}
            run={() => finder.forget(show.id)}
          />
        </div>
      </div>
    </>
  );
}

function boundsOf({ grid: { cornerCm, cellCm, rows, columns } }: DropZone): Box3 {
  const farCm = { x: cornerCm.x + rows * cellCm, y: cornerCm.y + columns * cellCm };
  return new Box3().setFromPoints([cornerCm, farCm].map((pointCm) => inScene({ ...pointCm, z: 0 })));
}
