// Finds a route's types from the method and path that `api()` is called with.

import type { paths } from "./generated.js";

export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

/** "/tables/{id}/bots" becomes `/tables/${string}/bots`, the type of a path built from an id. */
type Pattern<Route> = Route extends `${infer Head}{${string}}${infer Tail}`
  ? `${Head}${string}${Pattern<Tail>}`
  : Route;

type WithoutQuery<Path extends string> = Path extends `${infer Head}?${string}` ? Head : Path;

type Same<A, B> = [A, B] extends [B, A] ? true : false;

type Operation<M extends Method, Path extends string> = Path extends unknown
  ? {
      [Route in keyof paths]: Same<Pattern<Route>, `/api/v1${WithoutQuery<Path>}`> extends true
        ? NonNullable<paths[Route][Lowercase<M>]>
        : never;
    }[keyof paths]
  : never;

type Json<T> = T extends { content: { "application/json": infer Content } } ? Content : never;

export type KnownPath<M extends Method, Path extends string> = [Operation<M, Path>] extends [never]
  ? "no such route"
  : Path;

/** The arguments after the path: a body, if the route takes one. */
export type Body<M extends Method, Path extends string> =
  Operation<M, Path> extends { requestBody: infer Sent }
    ? [body: Json<Sent> | Blob]
    : Operation<M, Path> extends { requestBody?: infer Sent }
      ? [body?: Json<NonNullable<Sent>>]
      : [];

export type Answer<M extends Method, Path extends string> =
  Operation<M, Path> extends { responses: { 200: infer Received } } ? Json<Received> : never;

/** `path` is under /api/v1. */
export type Api = <M extends Method, Path extends string>(
  method: M,
  path: KnownPath<M, Path>,
  ...sent: Body<M, Path>
) => Promise<Answer<M, Path>>;
