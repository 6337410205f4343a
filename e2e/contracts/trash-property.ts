// In any order of events, a rule moves nothing that is used or exempt, and the scheduler deletes only what was in the
// trash for the whole period plus 24 hours' notice. A model is compared with a DSH, real or stand-in, after every step.
import assert from 'node:assert/strict'
import * as fc from 'fast-check'
import { getRules, listRows, saveRules, moveToTrash } from '../trash-helpers.ts'

const SESSION_COUNT = 3
const USES = ['prompt', 'rename', 'command']
const SESSION_STEPS = ['restore', 'undo', 'archive', 'unarchive', 'rearchive', 'keep', 'unkeep', 'open', ...USES]

const generateSessionStep = (kind) => fc.record({ kind: fc.constant(kind), index: fc.nat(SESSION_COUNT - 1) })

const steps = fc.oneof(
  { weight: 5, arbitrary: generateSessionStep('trash') },
  ...SESSION_STEPS.map(generateSessionStep),
  { weight: 2, arbitrary: fc.record({ kind: fc.constant('restart'), days: fc.constantFrom(0, 0, 2, 40) }) },
  {
    weight: 3,
    arbitrary: fc.record({
      kind: fc.constant('rules'),
      trashDays: fc.constantFrom(5, 30, 90, undefined),
      unusedDays: fc.constantFrom(null, 3, 20),
      archivedOnly: fc.constantFrom(true, false, undefined),
    }),
  },
  {
    weight: 9,
    arbitrary: fc.record({ kind: fc.constant('time'), days: fc.constantFrom(0.5, 1, 4, 29, 31, 400, -2, -400) }),
  },
)

export const histories = fc.array(steps, { minLength: 16, maxLength: 28 })

/** `host` has a fresh `dsh`, and the ways to act on it as DSH's user or another plugin would. Adds to `counts`. */
export async function playHistory(host, history, counts) {
  const model = { day: 0, rules: { trashDays: 30, unusedDays: null, archivedOnly: false }, sessions: [] }
  for (let index = 0; index < SESSION_COUNT; index++) {
    const days = { usedOn: 0, openedOn: 0, restoredOn: -Infinity, trashedOn: null, lastDayStartedOn: null }
    model.sessions.push({ id: await host.make(), ...days, archived: false, kept: false })
  }
  await applyStep(host, model, { kind: 'restart' })

  for (const step of history) {
    await applyStep(host, model, step)
    const rows = await listRows(host.dsh)
    const hadCycle = ['time', 'rules', 'restart'].includes(step.kind)
    for (const session of model.sessions.filter(({ isDeleted }) => !isDeleted)) {
      const row = rows.find(({ sessionId }) => sessionId === session.id)
      session.isDeleted = hadCycle && advanceDueDate(model, session)
      assert.equal(row === undefined, session.isDeleted, `Deleted or not, on day ${model.day}`)
      if (!row) counts.deleted++
      else compareRow(model, session, row, counts)
    }
  }
}

/** What one cycle does for a session in the trash. Returns whether it deletes it. */
function advanceDueDate({ day, rules }, session) {
  if (session.trashedOn === null) return false
  // Day 0 is the date of the files, which dates a move under a clock that was set back.
  const periodEndsOn = Math.max(session.trashedOn, 0) + rules.trashDays
  if (session.periodEndsOn !== periodEndsOn || day < session.lastDayStartedOn) session.lastDayStartedOn = null
  session.periodEndsOn = periodEndsOn
  if (day >= periodEndsOn - 1) session.lastDayStartedOn ??= day
  return session.lastDayStartedOn !== null && day >= Math.max(periodEndsOn, session.lastDayStartedOn + 1)
}

function compareRow({ day, rules }, session, { dueAt, archived, kept }, counts) {
  if (session.trashedOn === null && dueAt !== null) {
    const lastUsedOn = Math.max(session.usedOn, session.openedOn, session.restoredOn)
    assert(
      rules.unusedDays !== null && day - lastUsedOn >= rules.unusedDays,
      'A rule moved a session that was used within unusedDays',
    )
    assert(day - session.restoredOn >= 7, 'A rule moved a session that was restored within 7 days')
    assert(
      !session.kept && !session.isOpen && (session.archived || !rules.archivedOnly),
      'A rule moved an exempt session',
    )
    enterTrash(session, day)
    counts.movedByRule++
  }
  assert.deepEqual(
    { isInTrash: dueAt !== null, archived, kept },
    { isInTrash: session.trashedOn !== null, archived: session.archived, kept: session.kept },
  )
}

function enterTrash(session, day) {
  const previous = { wasArchived: session.archived, wasKept: session.kept }
  const days = { trashedOn: day, lastDayStartedOn: null, restoredOn: -Infinity }
  Object.assign(session, { ...previous, ...days, archived: true, kept: false })
}

async function applyStep(host, model, { kind, index, days = 0, ...rules }) {
  if (index !== undefined) return applySessionStep(host, model, kind, model.sessions[index])
  model.day += days
  if (kind === 'time') return host.goToDay(model.day)
  if (kind === 'rules') {
    const { trashDays = model.rules.trashDays, archivedOnly = model.rules.archivedOnly } = rules
    model.rules = { ...rules, trashDays, archivedOnly }
    return saveRules(host.dsh, rules)
  }
  for (const session of model.sessions) session.isOpen = false
  await host.restartOnDay(model.day)
  return getRules(host.dsh)
}

async function applySessionStep(host, { day }, kind, session) {
  if (session.isDeleted) return
  const { dsh } = host
  const sessionIds = [session.id]
  const isInTrash = session.trashedOn !== null
  /** It is queued behind whatever mark the plugin is writing. */
  const waitForMarks = () => dsh.route('/gone', { sessionIds })
  const leaveTrash = (archived) => {
    if (isInTrash || (session.archived && !archived)) session.restoredOn = day
    Object.assign(session, { trashedOn: null, archived })
  }
  switch (kind) {
    case 'trash':
      if (!isInTrash) enterTrash(session, day)
      return assert.equal((await moveToTrash(dsh, sessionIds))[0].outcome, 'trashed')
    case 'restore':
      leaveTrash(false)
      return dsh.route('/restore', { sessionIds })
    case 'undo':
      if (isInTrash) session.kept = session.wasKept
      if (isInTrash) leaveTrash(session.wasArchived)
      return dsh.route('/restore', { sessionIds, undo: true })
    case 'archive':
      session.archived = true
      return host.archive(session.id)
    case 'unarchive':
    case 'rearchive':
      leaveTrash(false)
      await host.unarchive(session.id)
      session.archived = kind === 'rearchive'
      if (session.archived) await host.archive(session.id)
      return waitForMarks()
    case 'keep':
    case 'unkeep':
      session.kept = kind === 'keep'
      if (session.kept) leaveTrash(session.archived)
      return dsh.route('/keep', { sessionIds, keep: session.kept })
    default:
      if (USES.includes(kind)) Object.assign(session, { trashedOn: null, usedOn: Math.max(session.usedOn, day) })
      if (!session.isOpen) Object.assign(session, { isOpen: true, openedOn: Math.max(session.openedOn, day) })
      await host[kind](session.id)
      return waitForMarks()
  }
}
