import { readdir, readFile, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { DiskStage, replaceFile } from '../../io/disk-stage.js'
import { takeSoleLease } from '../../io/lease.js'
import { unlessMissing } from '../../io/unless-missing.js'
import type { Destination } from './destination.js'

/** A folder on disk. Files are staged inside it, so that publishing one is a rename. */
export function folder(path: string): Destination & { path: string } {
  return {
    path,
    async list(prefix) {
      const names = (await unlessMissing(readdir(path))) ?? []
      return names.filter((name) => name.startsWith(prefix))
    },
    read: (name) => unlessMissing(readFile(join(path, name))),
    write: (name, body) => replaceFile(path, name, [body]),
    remove: (name) => rm(join(path, name), { force: true }),
    async lock(signal) {
      const lease = await takeSoleLease(path, 'lock', signal)
      return () => lease.release()
    },
    stage: () => new DiskStage(path),
  }
}
