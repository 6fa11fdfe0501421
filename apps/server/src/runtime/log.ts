import type { LoggerService } from '@nestjs/common';
import pino, { type Logger } from 'pino';
import type { Settings } from '../settings/settings';

/** Injects the process's logger. Lines are JSON on standard error; users' text goes in fields. */
export abstract class Log {
  abstract readonly error: Logger['error'];
  abstract readonly warn: Logger['warn'];
  abstract readonly info: Logger['info'];
  abstract readonly debug: Logger['debug'];
}

export function createLog({ logLevel }: Pick<Settings, 'logLevel'>): Log {
  const destination = pino.destination({ fd: 2, sync: true });
  // A full disk or a closed pipe must not take the server down with the log.
  destination.on('error', () => undefined);
  return pino(
    { level: logLevel, timestamp: pino.stdTimeFunctions.isoTime, formatters: { level: (level) => ({ level }) } },
    destination,
  );
}

/** Nest's own start-up chatter is kept for the debug level. */
export function nestLogger(log: Log): LoggerService {
  return {
    log: (message: unknown) => log.debug(String(message)),
    warn: (message: unknown) => log.warn(String(message)),
    error: (message: unknown, stack: unknown) => log.error({ stack }, String(message)),
  };
}
