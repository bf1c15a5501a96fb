import type { JSX } from "preact";
import { CommandButton } from "../shell/command.tsx";
import { useStation } from "../station.ts";
import { strings } from "./strings.ts";

/** State keeps the list, so it cannot take itself off, nor can it be asked without NATS. */
const INDISPENSABLE = ["state", "NATS"];

/** `services` are the names that the problem `serviceDown` lists. */
export function RetireButtons({ services }: { services: string }): JSX.Element {
  const { stage } = useStation().link;
  const text = strings();
  const names = services.split(", ").filter((name) => !INDISPENSABLE.includes(name));
  return (
    <>
      {names.map((name) => (
        <CommandButton
          key={name}
          look="raised"
          label={text.retire(name)}
          needs="settings"
          confirm={{ question: text.retireQuestion(name), consequence: text.retireConsequence }}
          run={() => stage.retireService(name)}
        />
      ))}
    </>
  );
}
