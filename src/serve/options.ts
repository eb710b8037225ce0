import * as z from 'zod'
import { callbackSchema } from '../build/run-options.js'

/** How a set is served. */
export interface HandlerOptions {
  /** Seconds until the set is built again, and that clients may cache it. The default is 3,600. */
  ttl?: number | undefined
  /** Called with the error of each build that fails. */
  onError?: ((error: unknown) => void) | undefined
  /** For runtimes that stop work once a response is sent: it is given each background rebuild. */
  waitUntil?: ((rebuild: Promise<unknown>) => void) | undefined
}

export const handlerOptionsSchema = z.strictObject({
  ttl: z.union([z.number().min(0), z.literal(Infinity)]).default(3600),
  onError: callbackSchema<HandlerOptions['onError']>(),
  waitUntil: callbackSchema<HandlerOptions['waitUntil']>(),
})
