/** The run could not be made. The message is one sentence that names the cause and the remedy. */
export declare class CannotRunError extends Error {
    name: string;
}
export declare function messageOf(error: unknown): string;
