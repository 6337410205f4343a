// A DSH plugin for the harness only. It runs functions that the parent process sends, inside DSH.
import { faults } from './faults.mjs'

export function apply(ctx) {
  process.on('message', async ({ id, source, argument }) => {
    try {
      const { default: task } = await import(`data:text/javascript,export default ${encodeURIComponent(source)}`)
      process.send({ id, value: await task(ctx, argument, faults) })
    } catch (error) {
      process.send({ id, error: error.stack })
    }
  })
  // However the harness ends, DSH doesn't outlive it.
  process.on('disconnect', () => process.kill(process.pid, 'SIGTERM'))
}
