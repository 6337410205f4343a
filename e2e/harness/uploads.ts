import { randomUUID } from 'node:crypto'
import type { IncomingMessage } from 'node:http'
import { buffer } from 'node:stream/consumers'

/** The model provider's file store. From 0.1.1, DSH uploads an image there, and names it by id in a chat request. */
export class StubUploads {
  readonly files = new Map<string, Buffer>()

  /** Answers `POST /files`. */
  async add(request: IncomingMessage): Promise<object> {
    const headers = { 'content-type': request.headers['content-type'] ?? '' }
    const form = await new Response(new Uint8Array(await buffer(request)), { headers }).formData()
    const file = form.get('file')
    if (!(file instanceof File)) throw new Error('The upload has no file.')

    const id = `file-${randomUUID()}`
    const now = Math.floor(Date.now() / 1000)
    this.files.set(id, Buffer.from(await file.arrayBuffer()))
    return {
      id,
      object: 'file',
      bytes: file.size,
      filename: file.name,
      purpose: form.get('purpose'),
      created_at: now,
      expires_at: now + Number(form.get('expires_after[seconds]')),
    }
  }

  /** Answers `DELETE /files/<id>`, which DSH sends when two uploads of one image have raced. */
  remove(id: string): object {
    return { id, object: 'file', deleted: this.files.delete(id) }
  }
}
