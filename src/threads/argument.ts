/** Makes the command's bundle a worker thread, which spares dist/ another copy of the program. No shell can pass it. */
export const AS_WORKER = '\0worker';
