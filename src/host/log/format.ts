// A log's file names, header and events. A member is optional if some release of DSH lacks it.
import { sep } from 'node:path'
import { listNames } from '../util/files.ts'
import { parseJsonObject } from '../util/json.ts'

/** The newest `version` of a log whose records we know. */
export const LATEST_LOG_VERSION = 4

const LOG_NAME = /^session(?:\.v(\d+))?\.jsonl(?:\.zstd)?$/

/** The first line of a log. */
export interface Header {
  version?: number
  delegationDepth?: number
  id: string
  createdAt: number
  cwd?: string
  parentSession?: string
  origin?: string
  agentPreset?: string
  /** A fork has `seedLength` on early releases, and `isSeeded` on later ones. */
  seedLength?: number
  isSeeded?: boolean
}

export interface SessionEvent {
  type: string
  seq: number
  time: number
  data: unknown
}

const getGeneration = (name: string) => Number(LOG_NAME.exec(name)?.[1] ?? 0)

export const filterLogNames = (names: string[]): string[] =>
  names.filter((name) => LOG_NAME.test(name)).sort((a, b) => getGeneration(b) - getGeneration(a))

/** Returns every generation of a session's log, newest first. DSH uses the first. */
export const listLogs = (directory: string): string[] =>
  filterLogNames(listNames(directory)).map((name) => directory + sep + name)

export function parseHeader(line: string): Header | undefined {
  const header = parseJsonObject<Header>(line)
  return typeof header?.id === 'string' && typeof header.createdAt === 'number' ? (header as Header) : undefined
}

export const isFork = (header: Header): boolean => header.isSeeded === true || header.seedLength !== undefined

interface Block {
  type?: unknown
  text?: unknown
  isError?: unknown
  source?: { kind?: unknown; plugin?: unknown }
  attachment?: { attachmentId?: unknown }
}

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null

/** Every object in an event, at any depth: releases nest content in different ways. */
export function collectObjects(value: unknown): Block[] {
  const blocks = [value].filter(isObject)
  for (const block of blocks) for (const child of Object.values(block)) if (isObject(child)) blocks.push(child)
  return blocks
}

/** The attachments that these events refer to, as opposed to merely mention. */
export function collectAttachmentHashes(events: unknown): string[] {
  return collectObjects(events).flatMap(({ type, attachment }) => {
    const id = type === 'image' || type === 'file' ? attachment?.attachmentId : undefined
    return typeof id === 'string' && /^sha256:[0-9a-f]{64}$/.test(id) ? [id.slice('sha256:'.length)] : []
  })
}
