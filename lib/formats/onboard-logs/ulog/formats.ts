// ULog's format messages, such as `vehicle_attitude:uint64_t timestamp;float[4] q;`. One may use another as a type.
import { type Layout, SCALARS, type Scalar } from "../log/record-fields.ts";

const FIELD = /^(\w+)(?:\[(\d+)\])? (\w+)$/;
const FIELD_TYPES = new Map<string, Scalar>([...Object.entries(SCALARS), ["bool", SCALARS.uint8_t], ["char", [1]]]);
/** No array that we read is longer. */
const NAMED_ELEMENTS = 4;
const MOST_NESTING = 16;

export interface TopicFormat {
  /** An array's elements are named as in `q[0]`. */
  layout: Layout;
  bytes: number;
  /** Padding at the end need not be logged. */
  leastBytes: number;
}

export class TopicFormats {
  readonly #fields = new Map<string, string>();
  readonly #formats = new Map<string, TopicFormat | undefined>();

  define(text: string): void {
    const [name, fields = ""] = text.split(":");
    this.#fields.set(name, fields);
    this.#formats.delete(name);
  }

  /** Unset if it is missing or damaged. */
  get(name: string, depth = 0): TopicFormat | undefined {
    if (!this.#formats.has(name) && depth < MOST_NESTING) this.#formats.set(name, this.#parse(name, depth));
    return this.#formats.get(name);
  }

  #parse(topic: string, depth: number): TopicFormat | undefined {
    const format: TopicFormat = { layout: new Map(), bytes: 0, leastBytes: 0 };
    for (const field of this.#fields.get(topic)?.split(";").filter(Boolean) ?? []) {
      const [, type = "", length, name] = FIELD.exec(field) ?? [];
      const scalar = FIELD_TYPES.get(type) ?? [this.get(type, depth + 1)?.bytes ?? 0];
      if (scalar[0] === 0) return undefined;
      const count = Number(length ?? 1);
      const isPadding = name.startsWith("_padding");
      for (let index = 0; !isPadding && index < Math.min(count, NAMED_ELEMENTS); index++) {
        format.layout.set(length ? `${name}[${index}]` : name, { offset: format.bytes + index * scalar[0], scalar });
      }
      format.bytes += count * scalar[0];
      if (!isPadding) format.leastBytes = format.bytes;
    }
    return format.bytes > 0 ? format : undefined;
  }
}
