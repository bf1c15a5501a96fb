import type { JSX } from "preact";
import type { ShowSummary, Simulator } from "#client/index.ts";
import { summarize } from "../compare/deviations.ts";
import { planOf } from "../compare/plan.ts";
import { Deviation } from "../compare/plan-facts.tsx";
import { formatCount, NO_VALUE } from "../language/quantities.ts";
import { strings as libraryStrings } from "../library/strings.ts";
import { Allowed, WhyNot } from "../people/allowed.tsx";
import { openSafety } from "../safety/place.ts";
import { Check } from "../settings/check.tsx";
import { CommandButton } from "../shell/command.tsx";
import { Facts } from "../shell/facts.tsx";
import { useStation } from "../station.ts";
import { Compass } from "./compass.tsx";
import { ConditionsForm } from "./conditions-form.tsx";
import { deskOf } from "./desk.ts";
import { FailureForm } from "./failure-form.tsx";
import { FailureList } from "./failure-list.tsx";
import { Setup } from "./setup.tsx";
import { strings } from "./strings.ts";

export function FlightTab(): JSX.Element {
  const { rehearsal, simulator } = deskOf(useStation());
  const showId = rehearsal.value?.showId;
  return (
    <>
      {simulator.value === null && (
        <p class="warning" role="alert">
          {strings().noSimulator}
        </p>
      )}
      {showId ? <Running showId={showId} /> : <Setup Actions={Start} />}
    </>
  );
}

function Start({ show }: { show: ShowSummary }): JSX.Element {
  const station = useStation();
  const desk = deskOf(station);
  const failures = desk.simulator.value?.failures ?? [];
  const text = strings();
  return (
    <>
      <div class="field">
        <Check label={text.record} checked={desk.records.value} onChange={(isOn) => (desk.records.value = isOn)} />
        <CommandButton
          label={text.start}
          look="primary"
          needs="transport"
          disabled={!desk.simulator.value || desk.form.value.faults.length > 0}
          confirm={station.link.isPlaying.value ? libraryStrings().interrupt : undefined}
          run={() => desk.start(show.id)}
        />
        <WhyNot needs="transport" />
      </div>
      <p class="hint">{text.intro}</p>
      {failures.length > 0 && (
        <section class="part">
          <h3>{text.failures}</h3>
          <p class="hint">{text.stillScheduled}</p>
          <FailureList failures={failures} />
        </section>
      )}
    </>
  );
}

function Running({ showId }: { showId: string }): JSX.Element {
  const station = useStation();
  const desk = deskOf(station);
  const simulator = desk.simulator.value;
  const show = desk.shows().find(({ id }) => id === showId);
  const text = strings();
  return (
    <>
      <div class="field">
        <p class="rehearsing">
          <b>{text.rehearsing(show?.name ?? NO_VALUE)}</b>
          {desk.rehearsal.value?.recordingId && <span class="hint">{text.recorded}</span>}
        </p>
        {simulator && <Figures simulator={simulator} />}
        <div class="chips">
          <CommandButton label={text.end} look="raised" needs="transport" run={() => desk.end()} />
          <button type="button" class="raised" onClick={() => openSafety(station, "live")}>
            {text.liveSafety}
          </button>
        </div>
        <WhyNot needs="transport" />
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
            <Allowed needs="transport">
              <ConditionsForm />
            </Allowed>
            <CommandButton
              label={text.apply}
              look="primary"
              needs="transport"
              disabled={!desk.isChanged.value || desk.form.value.faults.length > 0}
              run={() => desk.applyConditions()}
            />
          </section>
        </>
      )}
    </>
  );
}

function Figures({ simulator: { drones, conditions, isBehind } }: { simulator: Simulator }): JSX.Element {
  const deviations = planOf(useStation()).deviations.value;
  const worst = deviations && summarize(deviations, 1).worst.at(0);
  const trouble = (count: number): JSX.Element | 0 => (count > 0 ? <b class="warning">{formatCount(count)}</b> : 0);
  const text = strings();
  return (
    <>
      {isBehind && (
        <p class="warning" role="alert">
          {text.behind}
        </p>
      )}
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
