import { panelTitles } from "#session/layout/panels.ts";
import { Button } from "#ui/widgets/button.tsx";
import "../alarms/alarms.css";
import type { JSX } from "preact";
import { Vector3 } from "three";
import type { Safety, Violation } from "#client/index.ts";
import { safetyProblems } from "#contract/problems/safety-problems.ts";
import { type Scene, useScene } from "#scene/scene.ts";
import { useSession } from "#session/session.ts";
import { formatCount, formatMetres } from "#ui/language/quantities.ts";
import { Facts } from "#ui/widgets/facts.tsx";
import { locateOffender } from "../alarms/offenders.ts";
import { SoundSwitch } from "../alarms/sound-switch.tsx";
import { strings } from "../alarms/strings.ts";
import { formatLimit, formatValue, UNITS } from "../measures.ts";
import { ProblemCard } from "../problems/problem-card.tsx";
import { strings as safetyStrings } from "../strings.ts";

const MOST_ROWS = 20;
const RELATED_PANELS = ["check", "limits", "fences", "compare"] as const;

export function SafetyPanel(): JSX.Element {
  const { link, layout } = useSession();
  const safety = link.safety.value;
  const text = strings();
  return (
    <div class="panel-body">
      {safety ? (
        <SafetyStatus safety={safety} />
      ) : (
        <div role="alert">
          <p class="headline error">{link.connected.value ? text.silent : text.unknown}</p>
          <p>{link.connected.value ? text.silentAdvice : text.unknownAdvice}</p>
        </div>
      )}
      <div class="chips">
        {RELATED_PANELS.map((id) => (
          <Button key={id} label={panelTitles()[id]} class="raised" onClick={() => layout.show(id)} />
        ))}
      </div>
      <Alarms />
      <section class="part">
        <SoundSwitch />
        <p class="hint">{text.advice}</p>
      </section>
    </div>
  );
}

function SafetyStatus({ safety }: { safety: Safety }): JSX.Element {
  const { checkedDrones, uncheckedDrones, coveredDrones, closestM, violations, totalViolations, isSkipping } = safety;
  const rows = violations.slice(0, MOST_ROWS);
  const text = strings();
  return (
    <>
      <div>
        {totalViolations > 0 ? (
          <p class="headline error">{text.broken(totalViolations)}</p>
        ) : uncheckedDrones > 0 ? (
          <p class="headline warning">{text.partly(uncheckedDrones)}</p>
        ) : (
          <p class="headline">{checkedDrones > 0 ? text.clear : text.nobody}</p>
        )}
        {checkedDrones === 0 && <p class="hint">{text.nobodyAdvice}</p>}
        {coveredDrones > 0 && <p class="warning">{text.covered(coveredDrones)}</p>}
        {isSkipping && <p class="warning">{text.skipping}</p>}
        <Facts
          facts={{
            [text.checked]: formatCount(checkedDrones),
            [text.closest]: closestM === null ? text.noneNear : formatMetres(closestM * 100, 2),
          }}
        />
      </div>
      {rows.length > 0 && (
        // Without this wrapper, a scrolling list collapses in a short window.
        <div>
          <section class="offenders" aria-label={text.violations}>
            {rows.map((violation) => (
              <ViolationRow
                key={`${violation.kind} ${violation.isHidden} ${violation.droneIds.slice(0, 2)}`}
                violation={violation}
              />
            ))}
            {totalViolations > rows.length && (
              <p class="hint">{text.more(formatCount(totalViolations - rows.length))}</p>
            )}
          </section>
        </div>
      )}
    </>
  );
}

function ViolationRow({ violation }: { violation: Violation }): JSX.Element {
  const scene = useScene();
  const { kind, droneIds, droneCount, value, limit, isHidden, fenceName } = violation;
  const text = strings();
  return (
    <button type="button" class="raised" onClick={() => visit(scene, violation)}>
      <b>{text.kinds[kind]}</b>
      <b class="error">{formatValue(value, UNITS[kind])}</b>
      <span class="hint">
        {droneCount > 2 ? text.crowd(formatCount(droneCount)) : text.drones(droneIds)}
        {isHidden && ` · ${text.hidden}`}
      </span>
      <span class="hint">
        {fenceName !== undefined ? text.fence(fenceName) : safetyStrings().limit(formatLimit(limit, UNITS[kind]))}
      </span>
    </button>
  );
}

function Alarms(): JSX.Element | null {
  const alarms = useSession().link.status.value?.problems.filter(({ code }) => code in safetyProblems);
  if (!alarms?.length) return null;
  return (
    <section class="part">
      <h3>{strings().alarms}</h3>
      {alarms.map((problem) => (
        <ProblemCard key={problem.code} problem={problem} />
      ))}
    </section>
  );
}

function visit(scene: Scene, { droneIds: [id], isHidden }: Violation): void {
  const { link, selection } = scene.session;
  const { swarm, rig } = scene;
  const safety = link.safety.peek();
  const placeM = new Vector3();
  selection.id.value = id;
  if (safety && locateOffender(safety, swarm, id, isHidden, performance.now(), placeM)) rig.focusOn(placeM);
}
