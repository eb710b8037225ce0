/** A time budget that runs only while something is being waited for, so a slow reader is not cut off. */
export class TimeLimit {
  readonly #controller = new AbortController()
  #millisecondsLeft: number

  constructor(
    private readonly seconds: number,
    private readonly outer: AbortSignal | undefined,
  ) {
    this.#millisecondsLeft = seconds * 1000
  }

  /** Aborts when the time is up, or when the outer signal aborts. */
  get signal(): AbortSignal {
    return this.#controller.signal
  }

  /** Runs the clock while `work` is pending. The work must end when `signal` aborts. */
  async spend<Value>(work: () => Promise<Value>): Promise<Value> {
    this.outer?.throwIfAborted()
    const start = Date.now()
    const timer = setTimeout(this.#abort, Math.max(this.#millisecondsLeft, 0))
    this.outer?.addEventListener('abort', this.#abort)
    try {
      return await work()
    } finally {
      clearTimeout(timer)
      this.outer?.removeEventListener('abort', this.#abort)
      this.#millisecondsLeft -= Date.now() - start
    }
  }

  readonly #abort = (): void => {
    this.#controller.abort(new Error(`it timed out after ${this.seconds} seconds`))
  }
}
