// File reads that hold no descriptor open across an `await`. Windows can't rename a directory while a file in it is
// open, and a commit may happen at any time.
import { closeSync, openSync, readSync } from 'node:fs'
import { yieldIfDue } from './scheduling.ts'

const CHUNK_BYTES = 64 * 1024

/** Reads from `position` into `buffer`, and returns the part of `buffer` that was filled. */
export function readAt(path: string, buffer: Buffer, position: number): Buffer {
  const descriptor = openSync(path, 'r')
  try {
    return buffer.subarray(0, readSync(descriptor, buffer, { position }))
  } finally {
    closeSync(descriptor)
  }
}

/** Yields the bytes from `start` to `end`. Each chunk is a new buffer, so the caller may retain it. */
export async function* readChunks(path: string, start: number, end: number): AsyncGenerator<Buffer> {
  for (let position = start; position < end;) {
    const chunk = readAt(path, Buffer.allocUnsafe(Math.min(CHUNK_BYTES, end - position)), position)
    if (chunk.length === 0) return
    position += chunk.length
    yield chunk
    await yieldIfDue()
  }
}

/** Reuses one large buffer across readers. It is held weakly while idle, so the garbage collector can free it. */
export class BufferPool {
  readonly #bufferSize: number
  #idleBuffer: WeakRef<Buffer> | undefined

  constructor(bufferSize: number) {
    this.#bufferSize = bufferSize
  }

  /** Allocates a new buffer if the pooled one is in use. */
  acquire(): Buffer {
    const buffer = this.#idleBuffer?.deref() ?? Buffer.allocUnsafeSlow(this.#bufferSize)
    this.#idleBuffer = undefined
    return buffer
  }

  /** Frees a surplus buffer immediately. Left to the garbage collector, they would accumulate to 100 MB. */
  release(buffer: Buffer): void {
    if (this.#idleBuffer?.deref()) (buffer.buffer as ArrayBuffer).transfer(0)
    else this.#idleBuffer = new WeakRef(buffer)
  }
}
