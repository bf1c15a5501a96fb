import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import type { CreatedToken, Role } from "#client/index.ts";
import { ROLES } from "#contract/limits/api-enums.ts";
import { accessStrings } from "#session/access/strings.ts";
import { perSession, useSession } from "#session/session.ts";
import { Refusal, useCommand } from "#ui/forms/command.tsx";
import { TextField } from "#ui/forms/text-field.tsx";
import { newTokenOf } from "./share-dialog.tsx";
import { strings } from "./strings.ts";

/** Kept outside the panel, so that closing it does not lose the input. */
const typedOf = perSession(() => ({ name: signal(""), role: signal<Role>("viewer"), ids: signal("") }));

export function TokenForm({ onMade }: { onMade(token: CreatedToken): void }): JSX.Element {
  const session = useSession();
  const { stage } = session.link;
  const typed = typedOf(session);
  const command = useCommand();
  const roleId = useId();
  const [wasTried, setTried] = useState(false);
  const name = typed.name.value.trim();
  const role = typed.role.value;
  const { tokens: text, roleHints } = strings();
  const { roles } = accessStrings();
  const make = async (): Promise<void> => {
    // A Chinese keyboard gives full-width digits and commas.
    const droneIds = role === "operator" ? typed.ids.value.normalize("NFKC").trim() : "";
    const made = await stage.createToken({ name, role, droneIds: droneIds || undefined });
    newTokenOf(session).value = made;
    typed.name.value = typed.ids.value = "";
    onMade(made);
  };
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    setTried(!name);
    if (name) command.run(make);
  };
  return (
    <form class="part" onSubmit={onSubmit}>
      <h3>{text.new}</h3>
      <TextField
        label={text.name}
        example={text.nameExample}
        value={typed.name.value}
        complaint={wasTried && !name && text.noName}
        onInput={(value) => (typed.name.value = value)}
      />
      <div class="field">
        <label for={roleId}>{text.role}</label>
        <select
          id={roleId}
          value={role}
          onChange={(event) => (typed.role.value = ROLES.all[event.currentTarget.selectedIndex])}
        >
          {ROLES.all.map((choice) => (
            <option key={choice} value={choice}>
              {roles[choice]}
            </option>
          ))}
        </select>
        <p class="hint">{roleHints[role]}</p>
      </div>
      {role === "operator" && (
        <TextField
          label={text.ids}
          example="1,5-9"
          value={typed.ids.value}
          onInput={(ids) => (typed.ids.value = ids)}
        />
      )}
      <Refusal error={command.error} />
      <div class="actions">
        <button type="submit" class="primary" aria-busy={command.isRunning}>
          {text.make}
        </button>
      </div>
    </form>
  );
}
