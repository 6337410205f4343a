import type { Primitives } from './shapes.ts'

/** DSH's module loader. */
declare const require: (name: '@deepseek-ai/dsh-client-ui-primitives') => Primitives

/** DSH's own controls. Call it while rendering, by when they are loaded. */
export const getPrimitives = (): Primitives => require('@deepseek-ai/dsh-client-ui-primitives')
