import type { Fault } from './receipt.ts';
/** The author or type of a text. `context` is what DSH or a plugin added to the prompt, such as AGENTS.md. */
export type Speaker = 'person' | 'model' | 'reasoning' | 'tool-input' | 'tool-output' | 'summary' | 'context' | 'title' | 'note';
export interface Snippet {
    /** The session whose log contains the match: the hit's session, or one of its subagents. */
    sessionId: string;
    speaker: Speaker;
    before: string;
    match: string;
    after: string;
    /** Pass it to `/read` as `around`. `null` for text outside the transcript, such as a title. */
    at: number | null;
}
export interface SearchHit {
    sessionId: string;
    snippets: Snippet[];
}
/** A file or directory that could not be searched completely. */
export interface Unread extends Fault {
    sessionId?: string;
}
export interface SearchResult {
    sessions: SearchHit[];
    unread: Unread[];
    /** Spill files that contain the text, but belong to no session of this home. */
    strayPaths: string[];
}
export interface Passage {
    /** Its position in the transcript. Positions increase, but need not be consecutive. */
    at: number;
    speaker: Speaker;
    time: number | null;
    text: string;
    /** The tool's name, for its input and output. */
    tool?: string;
    /** How many characters of a very long text were truncated before and after `text`. */
    omitted?: {
        before: number;
        after: number;
    };
}
export interface ConversationPage {
    passages: Passage[];
    hasEarlier: boolean;
    hasLater: boolean;
    /** Part of the log couldn't be read, so entries may be missing. */
    damaged: boolean;
}
