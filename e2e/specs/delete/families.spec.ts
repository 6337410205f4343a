import * as fc from 'fast-check'
import { expect, test } from '../../fixtures.ts'
import { listFiles, readDecoded } from '../../harness/disk.ts'
import { Dsh } from '../../harness/dsh.ts'
import { bash, subagent } from '../../harness/model.ts'
import { chat, fork, makeSession, png } from '../../harness/sessions.ts'
import { listSessionIds, buildLongOutputCommand, waitForRecovery } from '../../helpers.ts'

const turn = fc.record({
  image: fc.option(fc.nat(2), { freq: 3 }),
  printsMuch: fc.boolean(),
  subagentDepth: fc.nat(2),
  forkOf: fc.option(fc.nat(), { freq: 2 }),
  batch: fc.option(fc.nat(2), { freq: 4 }),
})

const scenario = fc.record({
  sessions: fc.array(turn, { minLength: 3, maxLength: 6, size: 'max' }),
  killedBatch: fc.nat(2),
  killAtStep: fc.nat(14),
})

/** Builds the sessions, and computes the markers of the files that each references. */
async function buildSessions(dsh, sessions) {
  const built = []
  for (const [index, { image, printsMuch, subagentDepth, forkOf, batch }] of sessions.entries()) {
    const source = forkOf === null ? undefined : built[forkOf % index]
    const [shared, own] = [[...(source?.shared ?? [])], []]
    const steps = []
    if (image !== null) shared.push(`image:${image}`)
    if (printsMuch) {
      steps.push(bash(buildLongOutputCommand(`<output:${index}>`)))
      shared.push(`output:${index}`)
    }
    for (let depth = 1; depth <= subagentDepth; depth++) {
      const deeper = depth < subagentDepth ? [subagent(`Task ${index}.${depth + 1}`)] : []
      dsh.model.script(`Task ${index}.${depth}`, [
        bash(buildLongOutputCommand(`<output:${index}.${depth}>`)),
        ...deeper,
      ])
      own.push(`output:${index}.${depth}`)
    }
    if (subagentDepth > 0) steps.push(subagent(`Task ${index}.1`))
    const content = { steps, images: image === null ? [] : [png(`<image:${image}>`)] }
    const id = source ? await fork(dsh, source.id) : await makeSession(dsh, content)
    if (source) await chat(dsh, id, content)
    built.push({ id, shared, own, batch, logs: 1 + subagentDepth })
  }
  return built
}

function listFilesOnDisk(dsh) {
  const marked = [...listFiles(dsh.tmp), ...listFiles(`${dsh.home}/attachments`)]
  return {
    marks: marked
      .flatMap((path) => /<((?:image|output):[\d.]+)>/.exec(readDecoded(path).toString())?.[1] ?? [])
      .toSorted(),
    logs: listFiles(`${dsh.home}/sessions`).length,
  }
}

function listRequiredFiles(sessions) {
  const marks = [...new Set(sessions.flatMap(({ shared, own }) => [...shared, ...own]))]
  return {
    // Long output makes two files: the command's own, and the spilled result.
    marks: marks.flatMap((mark) => (mark.startsWith('output') ? [mark, mark] : mark)).toSorted(),
    logs: sessions.reduce((sum, { logs }) => sum + logs, 0),
  }
}

async function checkScenario(dsh, { sessions, killedBatch, killAtStep }) {
  await dsh.start()
  let survivors = await buildSessions(dsh, sessions)
  expect(listFilesOnDisk(dsh)).toEqual(listRequiredFiles(survivors))

  for (const batch of [0, 1, 2]) {
    const sessionIds = survivors.filter((session) => session.batch === batch).map(({ id }) => id)
    if (batch === killedBatch) await dsh.injectFault({ code: 'SIGKILL', skip: killAtStep })
    const reply = await dsh.route('/delete', { sessionIds }).catch(() => undefined)
    if (batch === killedBatch) await dsh.restart()
    await waitForRecovery(dsh)

    const listed = await listSessionIds(dsh)
    survivors = survivors.filter(({ id }) => !sessionIds.includes(id) || (!reply && listed.includes(id)))
    expect(listed).toEqual(expect.arrayContaining(survivors.map(({ id }) => id)))
    expect(listFilesOnDisk(dsh)).toEqual(listRequiredFiles(survivors))
  }
}

test('over random families, purge orders and kills, exactly the right files survive', async () => {
  const property = fc.asyncProperty(scenario, async (chosen) => {
    const dsh = await Dsh.create(process.env.TEMPLATE_HOME)
    await checkScenario(dsh, chosen).finally(() => dsh.dispose())
  })
  await fc.assert(property, {
    seed: 1,
    numRuns: Number(process.env.FAMILY_RUNS ?? 8),
    endOnFailure: true,
    unbiased: true,
  })
})
