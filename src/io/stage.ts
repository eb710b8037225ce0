/** Holds one build's files out of readers' sight. */
export interface Stage {
  /** Stores a copy of `body`, which the caller goes on to reuse. */
  add(name: string, body: Uint8Array): Promise<StagedFile>
  /** Throws away whatever was not published. */
  close(): Promise<void>
}

/** A file that waits on a stage. */
export interface StagedFile {
  /** Its bytes. */
  read(): Promise<Uint8Array>
  /** Moves it into place in one step. Without this, its bytes go through `write`. */
  publish?(): Promise<void>
}
