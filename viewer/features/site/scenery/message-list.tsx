import type { JSX } from "preact";
import { useScene } from "#scene/scene.ts";

export function MessageList(): JSX.Element {
  const messages = useScene().scenery.messages.all.value;
  return (
    <>
      {messages.map((message, index) => (
        <div key={index} class="problem warning" role="alert">
          <h3>{message.name}</h3>
          <p>{message.text()}</p>
        </div>
      ))}
    </>
  );
}
