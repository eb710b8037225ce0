import { realpath } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { unlessMissing } from '../io/unless-missing.js'
import type { Destination } from './destinations/destination.js'
import { folder } from './destinations/folder.js'

export { temporaryStage } from '../io/disk-stage.js'
export { folder } from './destinations/folder.js'
export { History } from './plugins/history/history.js'

/** The folder and the name of a file's path. */
export function locate(path: string): { destination: Destination; name: string } {
  return { destination: folder(dirname(path)), name: basename(path) }
}

/** Whether the destination's file is one of those at `paths`. */
export async function isAmong(
  destination: Destination,
  name: string,
  paths: Iterable<string>,
): Promise<boolean> {
  if (!('path' in destination) || typeof destination.path !== 'string') return false
  const real = await realpath(join(destination.path, name))
  for (const path of paths) if ((await unlessMissing(realpath(path))) === real) return true
  return false
}

export function environment(name: string): string | undefined {
  return process.env[name] || undefined
}
