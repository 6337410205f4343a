// Makes file system calls inside a real DSH fail, or kills it at one of them.
import fs from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'

const WRITES = ['mkdir', 'rename', 'rm', 'rmdir', 'unlink', 'writeFile']
let rule
let installed = false

function applyRule(call, args) {
  const paths = args.slice(0, call === 'rename' ? 2 : 1).map(String)
  if (!rule || !(rule.calls ?? WRITES).includes(call) || !paths.some((path) => path.includes(rule.path ?? ''))) return
  // The instance record is written just after boot, so it would take steps from a rule that is meant for a request.
  if (!rule.path && /session-purge[\\/]instances/.test(paths[0])) return
  rule.seen.push(`${call} ${paths[0]}`)
  const failureIndex = rule.seen.length - 1 - (rule.skip ?? 0)
  if (!rule.code || failureIndex < 0 || failureIndex >= (rule.times ?? Infinity)) return
  if (rule.code === 'SIGKILL') process.kill(process.pid, 'SIGKILL')
  throw Object.assign(new Error(`${rule.code}: injected, ${call} '${paths[0]}'`), { code: rule.code, path: paths[0] })
}

function installHooks() {
  for (const call of [...WRITES, 'open', 'readdir', 'lstat']) {
    const syncCall = fs[`${call}Sync`]
    const asyncCall = fs.promises[call]
    fs[`${call}Sync`] = (...args) => (applyRule(call, args), syncCall(...args))
    fs.promises[call] = async (...args) => (applyRule(call, args), asyncCall(...args))
  }
  syncBuiltinESMExports()
  installed = true
}

export const faults = {
  arm(newRule) {
    if (!installed) installHooks()
    rule = { ...newRule, seen: [] }
  },
  disarm() {
    const { seen } = rule
    rule = undefined
    return seen
  },
}
