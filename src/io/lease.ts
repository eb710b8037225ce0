import { hash, randomBytes } from 'node:crypto'
import { mkdir, readdir, rm, rmdir, stat, utimes } from 'node:fs/promises'
import { hostname } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { failure } from '../problems/error.js'
import { sleep } from '../util/abort.js'

/**
 * A hidden folder that stands for one process's claim. Its name says whose it is, so what a
 * killed process left can be told from what a live one holds, and no two claims share a path.
 */
export interface Lease {
  path: string
  release(): Promise<void>
}

const NAME = /^\.sitemapsmith-([a-z\d]+)-([a-f\d]{8})-(\d+)-[a-f\d]{8}$/
const HOST = hash('sha256', hostname()).slice(0, 8)
const HEARTBEAT = 5000
/** How long a claim outlives its last heartbeat. Only this can end one from another machine. */
const SILENCE = 60_000
const LONGEST_WAIT = 10 * 60_000

export async function takeLease(folder: string, purpose: string): Promise<Lease> {
  const name = `.sitemapsmith-${purpose}-${HOST}-${process.pid}-${randomBytes(4).toString('hex')}`
  const path = resolve(folder, name)
  const firstCreated = (await mkdir(path, { recursive: true })) ?? path
  const heartbeat = setInterval(() => {
    utimes(path, new Date(), new Date()).catch(() => undefined)
  }, HEARTBEAT).unref()

  return {
    path,
    async release(): Promise<void> {
      clearInterval(heartbeat)
      await rm(path, { recursive: true, force: true })
      // Folders that were made only for this go too, unless something was put in them.
      for (let made = dirname(path); made.length >= firstCreated.length; made = dirname(made)) {
        await rmdir(made).catch(() => undefined)
      }
    },
  }
}

/** The live leases of one purpose. Dead ones, of any purpose, are deleted on the way. */
export async function sweepLeases(folder: string, purpose: string): Promise<string[]> {
  const live: string[] = []
  for (const name of await readdir(folder)) {
    const [, itsPurpose, host, pid] = NAME.exec(name) ?? []
    if (pid === undefined) continue
    const path = resolve(join(folder, name))
    const beat = await stat(path).then(
      ({ mtimeMs }) => mtimeMs,
      () => 0,
    )
    if (Date.now() - beat > SILENCE || (host === HOST && hasEnded(Number(pid), beat))) {
      // What cannot be deleted, such as another user's, is still no obstacle.
      await rm(path, { recursive: true, force: true }).catch(() => undefined)
    } else if (itsPurpose === purpose) live.push(path)
  }
  return live
}

function hasEnded(pid: number, lastBeat: number): boolean {
  // In a container every run has the same process ID. File times may lag by a second.
  if (pid === process.pid) return lastBeat < Date.now() - (process.uptime() + 1) * 1000
  try {
    process.kill(pid, 0)
    return false
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH'
  }
}

/** Claims first and looks second, so of two rivals at least one sees the other and steps back. */
export async function takeSoleLease(
  folder: string,
  purpose: string,
  signal?: AbortSignal,
): Promise<Lease> {
  for (const giveUp = Date.now() + LONGEST_WAIT; Date.now() < giveUp;) {
    const lease = await takeLease(folder, purpose)
    const live = await sweepLeases(folder, purpose)
    if (live.every((path) => path === lease.path)) return lease
    await lease.release()
    await sleep(20 + Math.random() * 200, signal)
  }
  throw failure(
    'locked',
    `Another build has held ${folder} for ten minutes. Let it finish, or stop it.`,
  )
}
