import type { JSX } from "preact";
import type { ShowSummary, Simulator } from "#client/index.ts";
import { useScene } from "#scene/scene.ts";
import { Allowed, WhyNot } from "#session/controls/allowed.tsx";
import { CommandButton } from "#session/controls/command-button.tsx";
import { useSession } from "#session/session.ts";
import { distinctName } from "#session/shows/distinct-name.ts";
import { showStrings } from "#session/shows/strings.ts";
import { Check } from "#ui/forms/check.tsx";
import { formatCount, NO_VALUE } from "#ui/language/quantities.ts";
import { formatShowTime } from "#ui/language/show-time.ts";
import { Alert } from "#ui/widgets/alert.tsx";
import { Button } from "#ui/widgets/button.tsx";
import { Facts } from "#ui/widgets/facts.tsx";
import { nameDrones } from "../check/moment-list.tsx";
import { summarize } from "../compare/deviations.ts";
import { Deviation } from "../compare/plan-facts.tsx";
import { Compass } from "./compass.tsx";
import { ConditionsForm, Setup } from "./conditions-form.tsx";
import { FailureForm } from "./failure-form.tsx";
import { rehearsalStateOf } from "./rehearsal-state.ts";
import { strings } from "./strings.ts";

export function FlightTab(): JSX.Element {
  const { rehearsal, simulator, records } = rehearsalStateOf(useScene());
  const showId = rehearsal.value?.showId;
  return (
    <>
      {simulator.value === null && <Alert look="warning" text={strings().noSimulator} />}
      {showId ? (
        <Running showId={showId} />
      ) : (
        <Setup Start={Start} Outcome={Warnings}>
          <Check label={strings().record} checked={records.value} onChange={(isOn) => (records.value = isOn)} />
          <p class="hint">{strings().intro}</p>
        </Setup>
      )}
    </>
  );
}

function Start({ show }: { show: ShowSummary }): JSX.Element {
  const session = useSession();
  const state = rehearsalStateOf(useScene());
  return (
    <CommandButton
      label={strings().start}
      look="primary"
      needs="startRehearsal"
      disabled={!state.simulator.value || state.form.value.faults.length > 0}
      confirm={session.link.isPlaying.value ? showStrings().interrupt : undefined}
      run={() => state.start(show.id)}
    />
  );
}

/** What to know before pressing the button. */
function Warnings(): JSX.Element {
  const failures = rehearsalStateOf(useScene()).simulator.value?.failures ?? [];
  return (
    <>
      <WhyNot needs="startRehearsal" />
      {failures.length > 0 && <p class="hint">{strings().stillScheduled}</p>}
      <FailureList failures={failures} />
    </>
  );
}

function Running({ showId }: { showId: string }): JSX.Element {
  const session = useSession();
  const state = rehearsalStateOf(useScene());
  const simulator = state.simulator.value;
  const show = state.shows().find(({ id }) => id === showId);
  const text = strings();
  return (
    <>
      <div class="field">
        <div class="rehearsing">
          <b>{text.rehearsing(show ? distinctName(session.link, show) : NO_VALUE)}</b>
          <CommandButton
            label={text.end}
            look="raised"
            needs={{ endpoint: "endRehearsal", barredBy: "hold" }}
            run={() => state.end()}
          />
        </div>
        {state.rehearsal.value?.recordingId && <p class="hint">{text.recorded}</p>}
        {simulator && <Figures simulator={simulator} />}
        <Button label={text.liveSafety} class="raised" onClick={() => session.layout.show("safety")} />
        <WhyNot needs="patchSimulator" />
      </div>
      {simulator && (
        <>
          <section class="part">
            <h3>{text.failures}</h3>
            <FailureForm durationS={show?.durationS ?? Infinity} />
            <FailureList failures={simulator.failures} />
          </section>
          <section class="part">
            <h3>{text.conditions}</h3>
            <Allowed needs="patchSimulator">
              <ConditionsForm />
            </Allowed>
            <CommandButton
              label={text.apply}
              look="primary"
              needs="patchSimulator"
              disabled={!state.isChanged.value || state.form.value.faults.length > 0}
              run={() => state.applyConditions()}
            />
          </section>
        </>
      )}
    </>
  );
}

function Figures({ simulator: { drones, conditions, isBehind } }: { simulator: Simulator }): JSX.Element {
  const deviations = useSession().plan.deviations.value;
  const worst = deviations && summarize(deviations, 1).worst.at(0);
  const trouble = (count: number): JSX.Element | 0 => (count > 0 ? <b class="warning">{formatCount(count)}</b> : 0);
  const text = strings();
  return (
    <>
      {isBehind && <Alert look="warning" text={text.behind} />}
      <div class="beside-compass">
        <Facts
          facts={{
            [text.flying]: formatCount(drones.flying),
            [text.failing]: trouble(drones.failing),
            [text.down]: trouble(drones.down),
            [text.quantities.windMps]: `${conditions.windMps} m/s`,
          }}
        />
        <Compass fromDeg={conditions.windFromDeg} isCalm={conditions.windMps + conditions.gustMps === 0} />
      </div>
      <Facts
        facts={{
          [text.worst(worst?.id)]: worst ? (
            <Deviation lengthM={worst.deviationM} mostM={deviations?.maxDeviationM ?? Infinity} />
          ) : (
            NO_VALUE
          ),
        }}
      />
    </>
  );
}

function FailureList({ failures }: Pick<Simulator, "failures">): JSX.Element | null {
  const session = useSession();
  const state = rehearsalStateOf(useScene());
  const text = strings();
  if (failures.length === 0) return null;
  return (
    <ul class="failure-list" aria-label={text.failures}>
      {failures.map(({ id, failure, droneIds, timeS, hasHappened }) => (
        <li key={id}>
          <div>
            <b>{text.failureNames[failure]}</b> · {nameDrones(droneIds)}
            <p class="hint">
              {timeS !== undefined && `${formatShowTime(timeS, 1)} · `}
              {hasHappened ? text.happened : text.waiting}
            </p>
          </div>
          <CommandButton
            label={text.remove}
            needs={state.rehearsal.value?.showId ? "deleteFailure" : { endpoint: "deleteFailure", touches: undefined }}
            run={() => state.ask(() => session.link.stage.deleteFailure(id))}
          />
        </li>
      ))}
    </ul>
  );
}
