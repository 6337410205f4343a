import type { Activity } from './activity.ts';
/** Every error code that the routes return, with its HTTP status. */
export declare const ERROR_STATUS: {
    readonly 'invalid-json': 400;
    readonly 'invalid-field': 400;
    readonly unauthorized: 401;
    readonly forbidden: 403;
    readonly 'not-found': 404;
    readonly 'session-not-found': 404;
    readonly 'method-not-allowed': 405;
    readonly 'session-active': 409;
    readonly 'session-changed': 409;
    readonly 'session-kept': 409;
    readonly 'session-locked': 409;
    readonly 'restart-required': 409;
    readonly 'unsupported-backend': 409;
    readonly 'unsupported-host': 409;
    readonly 'invalid-config': 409;
    readonly 'storage-unreadable': 409;
    readonly 'linked-folder': 409;
    readonly 'commit-failed': 409;
    readonly 'not-archived': 409;
    readonly 'stale-registry': 409;
    readonly 'workspace-in-use': 409;
    readonly 'unknown-preset': 409;
    readonly 'broken-preset': 409;
    readonly cancelled: 409;
    readonly 'payload-too-large': 413;
    readonly 'unsupported-media-type': 415;
    readonly partial: 500;
    readonly internal: 500;
};
export type ErrorCode = keyof typeof ERROR_STATUS;
/** Why a request failed. `message` is English, for programs and logs; the UI shows a translation of `code`. */
export interface Problem {
    code: ErrorCode;
    message: string;
    /** The invalid request field. */
    field?: string;
    /** The file or directory that caused the error. */
    path?: string;
    /** The operating system's error code, such as `EBUSY`. */
    errno?: string;
    /** With `session-active`: the work that is running. */
    activity?: Activity[];
}
/** An expected failure, whose `problem` is safe to show. */
export declare class ProblemError extends Error {
    readonly problem: Problem;
    constructor(problem: Problem);
}
