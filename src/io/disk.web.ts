// The equivalent of disk.node.ts, for runtimes that have no file system.
import { failure } from '../problems/error.js'

function unavailable(): never {
  throw failure(
    'no-file-system',
    'This runtime has no file system. Give an address, bytes or a stream.',
  )
}

export const fileURLToPath = unavailable
export const openFile = unavailable
export const findBeside = unavailable
export const identify = unavailable
export const readBeside = unavailable

export function unpack(packed: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
  const chunks = packed[Symbol.asyncIterator]()
  const stream = new ReadableStream<Uint8Array>({
    async pull(controller): Promise<void> {
      const step = await chunks.next()
      if (step.done) controller.close()
      else controller.enqueue(step.value)
    },
    async cancel(): Promise<void> {
      await chunks.return?.()
    },
  })
  return stream.pipeThrough<Uint8Array>(new DecompressionStream('gzip'))
}
