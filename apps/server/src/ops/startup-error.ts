/** A reason not to go on that fits one line and needs no stack trace. */
export class StartupError extends Error {}
