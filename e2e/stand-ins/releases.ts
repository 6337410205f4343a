/** What differs between the later releases, as far as the plugin is concerned. */
export interface Release {
  name: string
  /** How a plugin learns who is calling. */
  login: 'request-rejection' | 'admit-operator' | 'admit-principal' | 'route-peer'
  scheduleVersion: 1 | 2
  hasDeleteMany: boolean
}

export const RELEASES: Release[] = [
  // Commit eb0a43c.
  { name: '0.1.7', login: 'admit-operator', scheduleVersion: 1, hasDeleteMany: false },
  // Commits d3e8828 and 032cd27, with principals from 1fdd612 and schedules from 1279134.
  { name: '0.2.1', login: 'admit-principal', scheduleVersion: 2, hasDeleteMany: true },
  // Commit 01f8ec7, and docs/upgrade-guide/v0.2.2-rc.2/connection-page-peer for the route's peer.
  { name: '0.2.3', login: 'route-peer', scheduleVersion: 2, hasDeleteMany: true },
]
