import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'
import { StubUploads } from './uploads.ts'

/** A reply as real models send it, in chunks of a few characters. With `hang`, it never ends. */
interface StreamedResponse {
  stream: string
  reasoning?: string
  hang?: true
}

/** One response of the model: some text, a tool call, a shell command, or a stream that never ends. */
type ModelResponse =
  | { say: string }
  | StreamedResponse
  | { tool: string; args: object }
  | { command: string }
  | { hang: true }

/** For a function, the model awaits its result. */
export type Step = ModelResponse | (() => Promise<ModelResponse>)

interface ContentPart {
  text?: string
  image_url?: { url: string }
  file_id?: string
}

interface ChatRequest {
  tools?: { function: { name: string } }[]
  messages: { role: string; content: string | ContentPart[] | null }[]
}

/** DSH offers PowerShell on Windows, and bash elsewhere. Both tools take the same arguments. */
const getShellToolName = ({ tools }: ChatRequest) =>
  tools?.some((tool) => tool.function.name === 'pwsh') ? 'pwsh' : 'bash'

const buildShellCall = (tool: string, command: string, background = false) => ({
  tool,
  args: { command, description: 'Run a command', run_in_background: background },
})

const splitIntoChunks = (text = '') => text.match(/.{1,4}/gsu) ?? []

function sendJson(response: ServerResponse, status: number, body: object): void {
  if (!response.headersSent) response.writeHead(status, { 'content-type': 'application/json' })
  response.end(JSON.stringify(body))
}

/** A loopback stand-in for the model provider, which answers each prompt from a script. */
export class StubModel {
  readonly requests: ChatRequest[] = []
  /** Requests that are still being answered. */
  readonly open = new Set<ServerResponse>()
  readonly uploads = new StubUploads()
  readonly #scripts = new Map<string, Step[]>()
  readonly #server = createServer((request, response) => {
    // Always answer, or DSH would wait for ever. A killed DSH's unfinished request ends up here too.
    this.#handleRequest(request, response).catch((error) =>
      sendJson(response, 400, { error: { message: String(error) } }),
    )
  })

  async start(): Promise<void> {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening')
  }

  stop(): void {
    this.#server.close().closeAllConnections()
  }

  get url(): string {
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`
  }

  /** Answers the prompt with these steps, one for each request. */
  script(prompt: string, steps: Step[]): void {
    this.#scripts.set(prompt, steps)
  }

  /** The images that the latest request showed to the model, whether they were inline or uploaded. */
  getLastImages(): Buffer[] {
    const parts = this.requests.at(-1)?.messages.flatMap(({ content }) => (Array.isArray(content) ? content : [])) ?? []
    return parts.flatMap(({ image_url, file_id }) => {
      if (image_url) return [Buffer.from(image_url.url.replace(/^data:.*?,/, ''), 'base64')]
      const uploaded = file_id && this.uploads.files.get(file_id)
      return uploaded ? [uploaded] : []
    })
  }

  async #handleRequest(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const route = `${request.method} ${request.url}`
    const [, fileToRemove] = /^DELETE \/files\/(.+)/.exec(route) ?? []
    if (route === 'POST /chat/completions') await this.#handleChat((await json(request)) as ChatRequest, response)
    else if (route === 'POST /files') sendJson(response, 200, await this.uploads.add(request))
    else if (fileToRemove) sendJson(response, 200, this.uploads.remove(fileToRemove))
    else sendJson(response, 404, { error: { message: `The stub model has no ${route}` } })
  }

  #getNextStep({ messages }: ChatRequest): Step {
    let responseCount = 0
    for (const { role, content } of messages.toReversed()) {
      if (role === 'assistant') responseCount++
      if (role !== 'user') continue
      const texts = Array.isArray(content) ? content.map((part) => part.text) : [content]
      const steps = texts.map((text) => this.#scripts.get(text ?? '')).find(Boolean)
      if (steps) return steps[responseCount] ?? { say: 'Done.' }
    }
    return { say: 'This reply comes from a stub model.' }
  }

  async #handleChat(request: ChatRequest, response: ServerResponse): Promise<void> {
    if (request.tools) this.requests.push(request)
    this.open.add(response.on('close', () => this.open.delete(response)))
    response.writeHead(200, { 'content-type': 'text/event-stream' })
    const sendDelta = (delta: object, finish_reason: string | null = null) =>
      response.write(`data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }] })}\n\n`)

    // DSH asks for a session's title with a request that has no tools.
    const next = request.tools ? this.#getNextStep(request) : { say: 'New chat' }
    const step = typeof next === 'function' ? await next() : next
    if ('stream' in step) {
      for (const chunk of splitIntoChunks(step.reasoning)) sendDelta({ reasoning_content: chunk })
      for (const chunk of splitIntoChunks(step.stream)) sendDelta({ content: chunk })
      if (step.hang) return
      sendDelta({}, 'stop')
    } else if ('hang' in step) {
      return void sendDelta({ role: 'assistant', content: 'Working on it' })
    } else if ('say' in step) {
      sendDelta({ role: 'assistant', content: step.say }, 'stop')
    } else {
      const { tool, args } = 'command' in step ? buildShellCall(getShellToolName(request), step.command) : step
      const call = { name: tool, arguments: JSON.stringify(args) }
      sendDelta({ tool_calls: [{ index: 0, id: randomUUID(), type: 'function', function: call }] }, 'tool_calls')
    }
    response.end('data: [DONE]\n\n')
  }
}

export const bash = (command: string, background = false): ModelResponse => buildShellCall('bash', command, background)

/** A command for whichever shell DSH offers, so it must mean the same in bash and in PowerShell. */
export const shell = (command: string): Step => ({ command })

export const subagent = (prompt: string, background = false): Step => ({
  tool: 'subagent',
  args: { prompt, description: 'Delegated task', run_in_background: background },
})
