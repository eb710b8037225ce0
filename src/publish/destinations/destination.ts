import type { Stage } from '../../io/stage.js'

/**
 * A flat place that holds files by name. The order of publishing is written once, above this
 * interface, so a destination only has to move bytes.
 */
export interface Destination {
  /** The names that start with `prefix`. None, if the place does not exist yet. */
  list(prefix: string): Promise<string[]>
  /** A file's bytes, or `undefined` if there is no such file. */
  read(name: string): Promise<Uint8Array | undefined>
  /** Creates or replaces a file in one step: a reader sees the old bytes or the new. */
  write(name: string, body: Uint8Array, contentType: string): Promise<void>
  /** Deletes a file, if it is there. */
  remove(name: string): Promise<void>
  /** Waits until no other build is publishing here, and returns the way to let go. */
  lock?(signal: AbortSignal | undefined): Promise<() => Promise<void>>
  /** Where files wait until the whole build is valid. The default is a temporary folder. */
  stage?(): Stage
}
