import type { RouteName } from './requests.ts'

export const ROUTE_PREFIX = '/session-purge'

/** The media type that asks `/delete` or `/search` to stream its progress. */
export const NDJSON = 'application/x-ndjson'

export const getRoutePath = (name: RouteName, prefix = ROUTE_PREFIX): string =>
  name === 'purge' ? prefix : `${prefix}/${name}`
