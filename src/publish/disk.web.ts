// The equivalent of disk.node.ts, for runtimes that have no file system.
import type { Stage } from '../io/stage.js'
import { failure } from '../problems/error.js'

function unavailable(): never {
  const message =
    'This runtime has no file system. Use handler(), files(), or a destination such as s3().'
  throw failure('no-file-system', message)
}

export const folder = unavailable
export const locate = unavailable
export const History = { open: unavailable }

export function temporaryStage(): Stage {
  return {
    add(_, body) {
      const copy = new Uint8Array(body)
      return Promise.resolve({ read: () => Promise.resolve(copy) })
    },
    close: () => Promise.resolve(),
  }
}

export function isAmong(): Promise<boolean> {
  return Promise.resolve(false)
}

export function environment(): undefined {
  return undefined
}
