import { mkdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test, vi } from 'vitest'
import { folderWith, namesIn, projectWith, snapshot, textOf } from '../support/files.js'
import { canUnshare } from '../support/namespaces.js'
import { CLI, start } from '../support/processes.js'
import { BASE, pages, pathsOf, rejection, site } from '../support/sitemaps.js'

const leasesIn = (folder) => namesIn(folder).filter((name) => name.startsWith('.sitemapsmith-'))

function silence(folder, minutes) {
  const then = new Date(Date.now() - minutes * 60_000)
  for (const name of leasesIn(folder)) utimesSync(join(folder, name), then, then)
}

/** A build with a stage and a history lock, whose source blocks the event loop until `resume`. */
async function blockedBuild(wrapper = []) {
  const cwd = projectWith({
    'public/.keep': '',
    'build.js': `import { existsSync, writeFileSync } from 'node:fs'
      import { sitemap } from 'sitemapsmith'
      await sitemap({ baseUrl: '${BASE}', maxUrls: 1 }).addAll(function* () {
        yield* ['/a', '/b', '/c']
        writeFileSync('blocked', '')
        while (!existsSync('resume')) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20)
      }).write('public', { history: 'public/history' })`,
  })
  const [command, ...words] = [...wrapper, process.execPath, 'build.js']
  const { child, ended } = start(command, words, { cwd })
  await vi.waitUntil(() => namesIn(cwd).includes('blocked'), { timeout: 60_000 })
  const resume = () => (writeFileSync(join(cwd, 'resume'), ''), ended)
  return { out: join(cwd, 'public'), child, ended, resume }
}

const rival = (out, options) => site().add('/').write(out, options)
const waitsForHistory = (out) =>
  expect(
    rival(out, { history: join(out, 'history'), signal: AbortSignal.timeout(500) }),
  ).rejects.toMatchObject({ name: 'TimeoutError' })

test('a live build keeps its stage and its lock, however long it blocks', async () => {
  const { out, resume } = await blockedBuild()
  silence(out, 600)
  await rival(out)
  await waitsForHistory(out)
  expect(await resume()).toMatchObject({ status: 0 })
  expect([pathsOf(textOf(out, 'sitemap.xml')).length, leasesIn(out)]).toEqual([3, []])
})

test("a killed build's are cleared at once", async () => {
  const { out, child, ended } = await blockedBuild()
  child.kill('SIGKILL')
  await ended
  expect(leasesIn(out)).toHaveLength(2)
  await rival(out, { history: join(out, 'history') })
  expect(leasesIn(out)).toEqual([])
})

test.skipIf(process.platform !== 'linux')(
  'a process id that was used again holds nothing',
  async () => {
    const { out } = await blockedBuild()
    const live = leasesIn(out)
    // The same namespace and process id, with an earlier start.
    mkdirSync(join(out, live[0].replace(/-history\w+/, '-lock').replace(/-\d+(-\w+)$/, '-1$1')))
    await rival(out)
    expect(leasesIn(out)).toEqual(live)
  },
)

describe.skipIf(!canUnshare)('across PID namespaces with one host name', () => {
  const CONTAINER = ['unshare', '--pid', '--fork', '--kill-child']

  test("a build in a container leaves the host's live build alone", async () => {
    const { out, resume } = await blockedBuild()
    silence(out, 2)
    const [command, ...words] = [...CONTAINER, process.execPath, CLI, 'build', '-', '--out', out]
    expect(await start(command, words, { input: `${BASE}/` }).ended).toMatchObject({ status: 0 })
    expect(await resume()).toMatchObject({ status: 0 })
  })

  test("a container's build is given up only after a long silence", async () => {
    const { out } = await blockedBuild(CONTAINER)
    silence(out, 2)
    await rival(out)
    await waitsForHistory(out)
    expect(leasesIn(out)).toHaveLength(2)
    silence(out, 31)
    await rival(out, { history: join(out, 'history') })
    expect(leasesIn(out)).toEqual([])
  })
})

test('a build whose lock was taken away publishes nothing', async () => {
  const [out, kept] = [folderWith(), folderWith()]
  const history = join(kept, 'history')
  await site().add('/').write(out, { history })
  const before = [snapshot(out), readFileSync(history)]
  const attempt = site()
    .addAll(() => (rmSync(join(kept, leasesIn(kept)[0]), { recursive: true }), pages(2)))
    .write(out, { history })
  expect((await rejection(attempt)).code).toBe('lock-lost')
  expect([snapshot(out), readFileSync(history)]).toEqual(before)
})

test('a build gives up on a lock after ten minutes, and names it', async () => {
  const lock = '.sitemapsmith-lock-00000000-1-1-00000000'
  const out = folderWith({ [`${lock}/.keep`]: '' })
  let now = Date.now()
  const clock = vi.spyOn(Date, 'now').mockImplementation(() => (now += 11 * 60_000))
  const error = await rejection(rival(out)).finally(() => clock.mockRestore())
  expect(error).toMatchObject({ code: 'locked', message: expect.stringContaining(lock) })
})
