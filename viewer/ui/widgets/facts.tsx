import type { ComponentChild, JSX } from "preact";

export function Facts({ facts }: { facts: Record<string, ComponentChild> }): JSX.Element {
  return (
    <dl class="facts">
      {Object.entries(facts).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
