// Follows packages/schedule/schedule/src/{index,storage}.ts.
import type { ScheduleRow } from '../../src/host/home/stores/tables.ts'
import type { WritableTable } from './real-storage.ts'

export interface Task extends ScheduleRow {
  record: { id: string; prompt: string }
  status: string
  involvedSessionIds?: string[]
}

export function createSchedule(table: WritableTable<Task>, version: 1 | 2) {
  const listActiveTasks = (sessionId: string) =>
    [...table.entries()].filter(
      ([, task]) => task.status === 'active' && (task.sessionId ?? task.target?.sessionId) === sessionId,
    )
  const remove = ({ id }: { id: string }) => table.delete(id)
  return {
    service: version === 1 ? { delete: remove } : { edit: remove },
    add(sessionId: string, prompt: string, status: string) {
      const record = { id: `task-${table.size}`, prompt }
      const owner = version === 1 ? { sessionId } : { target: { sessionId }, involvedSessionIds: [sessionId] }
      return table.put(record.id, { record, status, ...owner })
    },
    getActivity: (sessionId: string) =>
      listActiveTasks(sessionId).map(([id]) => ({ kind: 'schedule', items: [{ id }] })),
    /** Like DSH's, it doesn't wait. */
    stop: (sessionId: string) => listActiveTasks(sessionId).forEach(([id]) => void table.delete(id)),
  }
}
