import { expect, test } from 'vitest'
import { CallTracker } from './calls.ts'

const createCall = (time, callId, name = 'bash', args = {}) => ({
  type: 'tool/call',
  time,
  data: { callId, name, arguments: JSON.stringify(args) },
})
const createResult = (time, callId, text = 'ok', { isError, error } = {}) => ({
  type: 'tool/result',
  time,
  data: { error, message: { source: { callId }, content: [{ isError, content: [{ type: 'text', text }] }] } },
})
const createJobFinishedEvent = (time, id) => ({
  type: 'agent/inbox/spliced',
  time,
  data: {
    inserted: [{ content: [{ text: `background job ${id} (bash: x) finished` }], source: { plugin: 'tool-jobs' } }],
  },
})
const NOTICE = '[output truncated; full output: /tmp/out.log]'
const JOB_START_EVENTS = [createCall(1, 'a'), createResult(2, 'a', 'started background job bash-1')]
const toRanges = (spans) => spans.map(({ from, to }) => [from, to])

function trackEvents(events) {
  const tracker = new CallTracker()
  for (const event of events) tracker.read(event, JSON.stringify(event))
  return tracker
}

// prettier-ignore
test.each([
  ['a command that ended', [createCall(1, 'a'), createResult(5, 'a')], [], [[1, 5]]],
  ['calls that overlap', [createCall(1, 'a'), createCall(2, 'b'), createResult(3, 'b'), createResult(4, 'a')], [], [[1, 4], [2, 3]]],
  ['a command that was interrupted', [createCall(1, 'a'), createResult(5, 'a', 'aborted', { isError: true })], [[1, 5]], [[1, 5]]],
  ['a failed call that runs no command', [createCall(1, 'a', 'read'), createResult(5, 'a', 'no', { isError: true })], [], [[1, 5]]],
  ['a job that ended', [...JOB_START_EVENTS, createJobFinishedEvent(9, 'bash-1')], [[1, 9]], [[1, 2], [1, 9]]],
  ['a result that compaction wrote again', [createCall(1, 'a'), createResult(5, 'a'), createResult(99, 'a')], [], [[1, 5]]],
])('%s', (_name, events, unreported, busy) => {
  const tracker = trackEvents(events)
  expect([toRanges(tracker.unreported), toRanges(tracker.busy)]).toEqual([unreported, busy])
})

test.each([
  ['a command', [createCall(1, 'a')]],
  [
    'a command that a crash interrupted',
    [createCall(1, 'a'), createResult(5, 'a', '', { error: { code: 'TOOL_OUTCOME_UNKNOWN' } })],
  ],
  ['a job', JOB_START_EVENTS],
])('%s whose end was not logged may still be running', (_name, events) => {
  expect(toRanges(trackEvents(events).busy).at(-1)).toEqual([1, Infinity])
})

test.each([
  ['a command starts at its call', [createCall(3, 'b'), createResult(5, 'b', NOTICE)], [[3, 5]]],
  [
    "a job starts at the job's start",
    [...JOB_START_EVENTS, createCall(3, 'b', 'job_output', { job_id: 'bash-1' }), createResult(5, 'b', NOTICE)],
    [[1, 5]],
  ],
  ['an unknown call is ignored', [createResult(5, 'b', NOTICE)], []],
])('a notice of %s', (_name, events, expected) => {
  const { notices } = trackEvents(events)
  expect(toRanges(notices)).toEqual(expected)
  expect(notices.flatMap(({ outputs }) => outputs)).toEqual(expected.map(() => '/tmp/out.log'))
})
