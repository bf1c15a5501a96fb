import { serverText } from "../language/server-text.ts";
import { Choice } from "../shell/choice.tsx";
import "./ownership.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Backend, Binding } from "#client/index.ts";
import { IdList } from "../fleet/id-list.tsx";
import { parseIds } from "../fleet/search.ts";
import { formatCount } from "../language/quantities.ts";
import { Allowed, WhyNot } from "../people/allowed.tsx";
import { needToRelease } from "../people/needs.ts";
import { CommandButton, Refusal, useCommand } from "../shell/command.tsx";
import { Confirm } from "../shell/confirm.tsx";
import { Facts } from "../shell/facts.tsx";
import type { Feature } from "../shell/feature.ts";
import { strings as shellStrings } from "../shell/strings.ts";
import { TextField } from "../shell/text-field.tsx";
import { useStation } from "../station.ts";
import { shadowedLayer } from "./shadowed-layer.ts";
import { strings } from "./strings.ts";

export const ownership: Feature = {
  layers: (station) => [shadowedLayer(station)],
  panels: [
    {
      id: "bindings",
      dock: "right",
      key: "v",
      icon: "M8 12l4-4M9 5.5l1.3-1.3a3.9 3.9 0 0 1 5.5 5.5L14.5 11M11 14.5l-1.3 1.3a3.9 3.9 0 0 1-5.5-5.5L5.5 9",
      title: () => strings().bindings,
      Body: BindingsPanel,
    },
  ],
  Fixture: AircraftQuestion,
};

function AircraftQuestion(): JSX.Element | null {
  const answer = useStation().aircraftGuard.question.value;
  return answer ? <Confirm {...strings().hideAircraft} onAnswer={answer} /> : null;
}

function BindingsPanel(): JSX.Element {
  const { link } = useStation();
  const { backends = [], bindings = [] } = link.ownership.value ?? {};
  const { shadowedIds } = link.roster.value;
  const text = strings();
  if (!link.connected.value) return <p class="panel-body hint">{shellStrings().unknownOffline}</p>;
  return (
    <div class="panel-body">
      <WhyNot needs="operator" />
      {bindings.length === 0 && <p class="hint">{text.noBindings}</p>}
      {bindings.map((binding) => (
        <BindingCard key={binding.id} binding={binding} />
      ))}
      {shadowedIds.length > 0 && (
        <section class="part">
          <p class="error">{text.shadowed}</p>
          <IdList ids={Array.from(shadowedIds.toSorted())} />
        </section>
      )}
      <section class="part">
        <h3>{text.backends}</h3>
        {backends.length === 0 && <p class="hint">{text.noBackends}</p>}
        <Facts facts={Object.fromEntries(backends.map(({ name, fixedStepS }) => [name, text.step(fixedStepS)]))} />
      </section>
      {backends.length > 0 && (
        <Allowed needs="operator">
          <BindForm backends={backends} />
        </Allowed>
      )}
    </div>
  );
}

function BindingCard({ binding }: { binding: Binding }): JSX.Element {
  const { link, access } = useStation();
  const { id, backend, status, error, droneIds, overrideAircraft, maker } = binding;
  const session = access.session.value;
  const text = strings();
  return (
    <article class="binding" aria-label={backend} data-status={status}>
      <header>
        <h3>{backend}</h3>
        <CommandButton
          label={status === "bound" ? text.release : text.remove}
          needs={needToRelease(binding, session?.id)}
          look="raised"
          run={() => link.stage.unbind(id)}
        />
      </header>
      <p class={status === "bound" ? "hint" : "hint warning"}>
        {text.statuses[status]} · {text.drones(formatCount(droneIds.length))}
        {maker && session?.requiresAuth && ` · ${maker.name}`}
        {overrideAircraft && ` · ${text.hidesAircraft}`}
      </p>
      {error && <p>{serverText(error)}</p>}
      <IdList ids={droneIds.toSorted((a, b) => a - b)} isInert={status !== "bound"} />
    </article>
  );
}

function BindForm({ backends }: { backends: Backend[] }): JSX.Element {
  const { link, aircraftGuard } = useStation();
  const [chosen, setChosen] = useState<string>();
  const [typed, setTyped] = useState("");
  const [isUnreadable, setUnreadable] = useState(false);
  const command = useCommand();
  const names = backends.map(({ name }) => name);
  // The one that was chosen may have left since.
  const backend = names.find((name) => name === chosen) ?? names[0];
  const text = strings();
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    const droneIds = parseIds(typed);
    setUnreadable(!droneIds);
    if (!droneIds) return;
    command.run(async () => {
      if (await aircraftGuard.attempt((override) => link.stage.bind({ backend, droneIds, ...override }))) setTyped("");
    });
  };
  return (
    <form class="part" onSubmit={onSubmit}>
      <h3>{text.newBinding}</h3>
      <Choice label={text.backend} options={names} value={backend} nameOf={String} onChange={setChosen} />
      <TextField
        label={text.ids}
        example="1,5-9"
        value={typed}
        complaint={isUnreadable && text.badIds}
        onInput={setTyped}
      />
      <Refusal error={command.error} />
      <div class="actions">
        <button type="submit" class="raised" aria-busy={command.isRunning}>
          {text.bind}
        </button>
      </div>
    </form>
  );
}
