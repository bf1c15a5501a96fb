import type { JSX } from "preact";
import type { AssetMessage } from "#scene/scenery/asset-messages.ts";

export function MessageList({ messages }: { messages: AssetMessage[] }): JSX.Element {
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
