import type { JSX } from "preact";
import { Vector3 } from "three";
import type { Deviations } from "#client/index.ts";
import { type Scene, useScene } from "#scene/scene.ts";
import { Allowed } from "#session/controls/allowed.tsx";
import { IdList } from "#session/controls/id-list.tsx";
import { useSession } from "#session/session.ts";
import { Check } from "#ui/forms/check.tsx";
import { formatCount, formatMetres } from "#ui/language/quantities.ts";
import { summarize } from "./deviations.ts";
import { GhostSwitch } from "./ghost-switch.tsx";
import { NumberForm } from "./number-form.tsx";
import { Deviation } from "./plan-facts.tsx";
import { strings } from "./strings.ts";

const WORST_COUNT = 5;

export function DeviationPart(): JSX.Element {
  const session = useSession();
  const { link, settings } = session;
  const deviations = session.plan.deviations.value;
  const maxDeviationM = link.comparison.value?.maxDeviationM;
  const text = strings();
  return (
    <section class="field" aria-label={text.deviation}>
      {deviations && <Figures deviations={deviations} />}
      {!deviations && (link.safety.value ? <p class="hint">{text.notRunning}</p> : <p class="error">{text.silent}</p>)}
      {maxDeviationM !== undefined && (
        <Allowed needs="patchComparison">
          <NumberForm
            name="deviation threshold"
            label={text.threshold}
            value={maxDeviationM}
            save={(value) => link.stage.patchComparison({ maxDeviationM: value })}
          />
        </Allowed>
      )}
      <div>
        <GhostSwitch />
        <Check
          label={text.colorBy}
          checked={settings.current.value.colorBy === "deviation"}
          onChange={(isOn) => settings.change({ colorBy: isOn ? "deviation" : "led" })}
        />
      </div>
    </section>
  );
}

function Figures({ deviations }: { deviations: Deviations }): JSX.Element {
  const scene = useScene();
  const { ids, missingIds, unplannedIds, maxDeviationM } = deviations;
  const { meanM, overCount, worst } = summarize(deviations, WORST_COUNT);
  const text = strings();
  return (
    <>
      <dl class="compare-figures">
        <div>
          <dt>{text.compared}</dt>
          <dd>{formatCount(ids.length)}</dd>
        </div>
        <div>
          <dt>{text.mean}</dt>
          <dd>{formatMetres(meanM * 100, 2)}</dd>
        </div>
        <div>
          <dt>{text.over}</dt>
          <dd class={overCount > 0 ? "warning" : ""}>{formatCount(overCount)}</dd>
        </div>
      </dl>
      {worst.length > 0 && (
        <section class="furthest" aria-label={text.worst}>
          {worst.map(({ id, deviationM }) => (
            <button key={id} type="button" class="raised" onClick={() => visit(scene, id)}>
              <span>{text.drone(id)}</span>
              <Deviation lengthM={deviationM} mostM={maxDeviationM} />
            </button>
          ))}
        </section>
      )}
      {missingIds.length > 0 && (
        <div>
          <p class="warning">{text.counted(text.missing, formatCount(missingIds.length))}</p>
          <IdList ids={Array.from(missingIds)} isInert />
        </div>
      )}
      {unplannedIds.length > 0 && (
        <div>
          <p>{text.counted(text.unplanned, formatCount(unplannedIds.length))}</p>
          <IdList ids={Array.from(unplannedIds)} />
        </div>
      )}
    </>
  );
}

function visit(scene: Scene, id: number): void {
  const { selection } = scene.session;
  const { swarm, rig } = scene;
  const placeM = new Vector3();
  selection.id.value = id;
  if (swarm.locate(id, performance.now(), placeM)) rig.focusOn(placeM);
}
