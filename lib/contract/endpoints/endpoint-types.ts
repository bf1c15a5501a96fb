// The types of an endpoint's request and answer, as a handler and as a caller sees them.
import type { z } from "zod";

type SchemasOf<E> = E extends { schemas: (s: never) => infer Schemas } ? Schemas : unknown;

type ParamNames<Path> = Path extends `${string}/:${infer Rest}`
  ? Rest extends `${infer Name}/${infer Tail}`
    ? Name | ParamNames<`/${Tail}`>
    : Rest
  : Path extends `${string}/*`
    ? "*"
    : never;

type ParamShape<E> = SchemasOf<E> extends { params: infer Shape } ? Shape : unknown;

export type ParamsOf<E extends { route: string }> = {
  [Name in ParamNames<E["route"]>]: Name extends keyof ParamShape<E> ? z.output<ParamShape<E>[Name]> : string;
};

/** As it is after validation. */
export type QueryOf<E> = SchemasOf<E> extends { query: infer Query } ? z.output<Query> : undefined;
export type BodyOf<E> = E extends { bodyMode: "file" | "jsonStream" }
  ? unknown
  : SchemasOf<E> extends { body: infer Body }
    ? z.output<Body>
    : undefined;

/** `never` if the answer is not JSON. */
export type OutputOf<E> = SchemasOf<E> extends { output: infer Output } ? z.output<Output> : never;

/** A query is sent as text, so a field may be given as it is parsed too. zod types a coerced input as `unknown`. */
type QueryInput<In, Out> = {
  [Name in keyof In]: Extract<
    (unknown extends In[Name] ? never : In[Name]) | Out[Name & keyof Out],
    string | number | boolean | undefined
  >;
};

type ParamsPart<E extends { route: string }> = [keyof ParamsOf<E>] extends [never] ? unknown : { params: ParamsOf<E> };

type QueryPart<E> =
  SchemasOf<E> extends { query: infer Query }
    ? Record<never, never> extends z.input<Query>
      ? { query?: QueryInput<z.input<Query>, z.output<Query>> }
      : { query: QueryInput<z.input<Query>, z.output<Query>> }
    : unknown;

type BodyPart<E> = E extends { bodyMode: "file" }
  ? { file: Blob | Uint8Array }
  : SchemasOf<E> extends { body: infer Body }
    ? undefined extends z.input<Body>
      ? { body?: z.input<Body> }
      : { body: z.input<Body> | (E extends { bodyMode: "jsonStream" } ? Blob : never) }
    : unknown;

type RevisionPart<E> = E extends { ifMatch: string } ? { revision?: number | undefined } : unknown;

/** What a caller gives: `params`, `query`, `body` or `file`, and `revision`, each only if the endpoint takes it. */
export type InputOf<E extends { route: string }> = ParamsPart<E> & QueryPart<E> & BodyPart<E> & RevisionPart<E>;
