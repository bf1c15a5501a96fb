import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Backend, Binding } from "#client/index.ts";
import type { Need } from "#session/access/access.ts";
import { Allowed, WhyNot } from "#session/controls/allowed.tsx";
import { CommandButton } from "#session/controls/command-button.tsx";
import { IdList } from "#session/controls/id-list.tsx";
import { keptDraft } from "#session/controls/kept-draft.ts";
import { ownerOf } from "#session/link/owners.ts";
import { useSession } from "#session/session.ts";
import { Choice } from "#ui/forms/choice.tsx";
import { Actions, Fields, Form } from "#ui/forms/form.tsx";
import { Invalid, useForm } from "#ui/forms/use-form.ts";
import { commonStrings } from "#ui/language/common-strings.ts";
import { parseIds } from "#ui/language/id-ranges.ts";
import { messageText } from "#ui/language/messages.ts";
import { formatCount } from "#ui/language/quantities.ts";
import { Facts } from "#ui/widgets/facts.tsx";
import { backendName, ownerName } from "./owner-name.ts";
import { strings } from "./strings.ts";

export function BindingsPage(): JSX.Element {
  const { link } = useSession();
  const { backends = [], bindings = [] } = link.ownership.value ?? {};
  const { shadowedIds } = link.roster.value;
  const text = strings();
  if (!link.connected.value) return <p class="hint">{commonStrings().unknownOffline}</p>;
  return (
    <div class="stack">
      <WhyNot needs="bind" />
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
        <Facts
          facts={Object.fromEntries(backends.map(({ name, fixedStepS }) => [backendName(name), text.step(fixedStepS)]))}
        />
      </section>
      {backends.length > 0 && (
        <Allowed needs="bind">
          <BindForm backends={backends} />
        </Allowed>
      )}
    </div>
  );
}

function BindingCard({ binding }: { binding: Binding }): JSX.Element {
  const { link, access } = useSession();
  const { id, status, droneIds, overrideAircraft, maker } = binding;
  const name = ownerName(link, ownerOf(binding));
  const user = access.user.value;
  const text = strings();
  return (
    <article class="binding" aria-label={name} data-status={status}>
      <header>
        <h3>{name}</h3>
        <CommandButton
          label={status === "bound" ? text.release : text.remove}
          needs={needToRelease(binding, user?.id)}
          look="raised"
          run={() => link.stage.unbind(id)}
        />
      </header>
      <p class={status === "bound" ? "hint" : "hint warning"}>
        {text.statuses[status]} · {text.drones(formatCount(droneIds.length))}
        {maker && user?.requiresAuth && ` · ${maker.name}`}
        {overrideAircraft && ` · ${text.hidesAircraft}`}
      </p>
      {binding.errorNote && <p>{messageText(binding.errorNote)}</p>}
      <IdList ids={droneIds.toSorted((a, b) => a - b)} isInert={status !== "bound"} />
    </article>
  );
}

function BindForm({ backends }: { backends: Backend[] }): JSX.Element {
  const { link, aircraftGuard } = useSession();
  const [chosen, setChosen] = useState<string>();
  const names = backends.map(({ name }) => name);
  // The chosen backend may have disconnected since.
  const backend = names.find((name) => name === chosen) ?? names[0];
  const text = strings();
  const parse = (typed: string) => parseIds(typed) ?? new Invalid(text.badIds);
  const form = useForm(
    { droneIds: { label: text.ids, example: "1,5-9", parse } },
    {
      draft: keptDraft(useSession(), "binding"),
      submit: ({ droneIds }) =>
        aircraftGuard.attempt((override) => link.stage.bind({ backend, droneIds, ...override })),
    },
  );
  return (
    <Form class="part" submit={form.submit}>
      <h3>{text.newBinding}</h3>
      <Choice label={text.backend} options={names} value={backend} names={backendName} onChange={setChosen} />
      <Fields form={form} />
      <Actions form={form} label={text.bind} look="raised" />
    </Form>
  );
}

/** Only an admin releases another's binding. Releasing the show's stops it. */
function needToRelease(binding: Binding, actorId: string | undefined): Need {
  if (binding.maker) return binding.maker.id === actorId ? "unbind" : { endpoint: "unbind", role: "admin" };
  return ownerOf(binding).isShow ? { endpoint: "unbind", barredBy: "hold" } : "unbind";
}
