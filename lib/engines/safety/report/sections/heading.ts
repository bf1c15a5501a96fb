import { VERSION } from "#runtime/service/version.ts";
import { clockText, plainNumber } from "../markup/figures.ts";
import { html } from "../markup/html.ts";
import { facts, type Section } from "../markup/parts.ts";

export const heading: Section = ({ result: { show }, simulated, strings, createdAt }) =>
  html`<header><p class="masthead"><span>${simulated ? strings.simulated.title : strings.title}</span><span>Swarmstage ${VERSION}</span></p>
    <h1>${show.name}</h1>
    ${facts([
      [
        strings.subject,
        simulated ? strings.simulated.flight : show.kind === "recording" ? strings.recording : strings.plan,
      ],
      [strings.drones, plainNumber(show.droneCount)],
      [strings.duration, clockText(show.durationS, 1)],
      [strings.created, `${createdAt.toISOString().slice(0, 16).replace("T", " ")} UTC`],
    ])}</header>`;
