import { chmod, open, readFile, realpath, rename, stat } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { type Lease, sweepLeases, takeLease } from './lease.js'
import type { Stage, StagedFile } from './stage.js'
import { unlessMissing } from './unless-missing.js'

/** Files wait in a hidden folder inside `path`, from which a rename puts them in place. */
export class DiskStage implements Stage {
  #lease: Lease | undefined
  #count = 0
  /** The last file's flush to disk, which goes on while the next file is built. */
  #flushed: Promise<void> = Promise.resolve()

  constructor(
    private readonly path: string,
    private readonly mode?: number,
  ) {}

  add(name: string, body: Uint8Array): Promise<{ read: StagedFile['read'] }> {
    return this.addChunks(name, [body])
  }

  async addChunks(
    name: string,
    chunks: Iterable<Uint8Array | string>,
  ): Promise<Required<StagedFile>> {
    if (!this.#lease) {
      this.#lease = await takeLease(this.path, 'stage')
      // A killed build's files may be what fills the disk.
      await sweepLeases(this.path, 'stage')
    }
    const staged = join(this.#lease.path, String(++this.#count))
    await this.#flushed
    const handle = await open(staged, 'wx', this.mode)
    try {
      for (const chunk of chunks) await handle.writeFile(chunk)
    } catch (error) {
      await handle.close()
      throw error
    }
    this.#flushed = handle.sync().finally(() => handle.close())
    this.#flushed.catch(() => undefined)
    return {
      read: () => readFile(staged),
      publish: () => this.#publish(staged, join(this.path, name)),
    }
  }

  async close(): Promise<void> {
    await this.#flushed.catch(() => undefined)
    await this.#lease?.release()
  }

  /** A link is followed, and a file that is replaced keeps its permissions. */
  async #publish(staged: string, path: string): Promise<void> {
    await this.#flushed
    const target = await unlessMissing(realpath(path))
    if (target !== undefined) await chmod(staged, (await stat(target)).mode)
    await rename(staged, target ?? path)
  }
}

/** Writes a file beside its place, then renames it there. */
export async function replaceFile(
  path: string,
  name: string,
  chunks: Iterable<Uint8Array | string>,
): Promise<void> {
  const stage = new DiskStage(path)
  try {
    await (await stage.addChunks(name, chunks)).publish()
  } finally {
    await stage.close()
  }
}

/** For a destination that has no stage of its own. */
export function temporaryStage(): Stage {
  const stage = new DiskStage(tmpdir(), 0o600)
  return {
    add: async (name, body) => ({ read: (await stage.add(name, body)).read }),
    close: () => stage.close(),
  }
}
