import { sep } from 'node:path';
import { Fault } from '#game/check/faults';

const USE_RANDOM = 'Use the `random` that setup and moves are given, so that a seed plays the same game again.';
const NO_CLOCK = 'Rules cannot read the clock, or a replay would depend on when it is watched.';

/** This file's own calls, and enough beyond them to see past a built-in such as `sort`. */
const CALLS_SEEN = 6;

/** Kibitz's own libraries read the clock too. A studio's game, with its libraries, is the only code from `eval`. */
function isCalledByGame(): boolean {
  const usual = { prepareStackTrace: Reflect.get(Error, 'prepareStackTrace'), stackTraceLimit: Error.stackTraceLimit };
  Object.assign(Error, { prepareStackTrace: (_: Error, calls: unknown) => calls, stackTraceLimit: CALLS_SEEN });
  const calls = new Error().stack as unknown as NodeJS.CallSite[];
  Object.assign(Error, usual);
  return calls.some((call) => call.isEval() || call.getFileName()?.includes(`${sep}libs${sep}engines${sep}`));
}

/**
 * From now on, tells `onCall` when a game in this thread reads the clock or `Math.random`. Call it before the game
 * loads, since a library may keep its own `Math.random`.
 */
export function watchChance(onCall: (fault: Fault) => void): void {
  const tell = (call: string, advice: string): void => {
    if (isCalledByGame()) onCall(new Fault(`The game calls ${call}. ${advice}`));
  };
  const watch = (owner: object, method: string, call: string, advice: string): void => {
    const original = Reflect.get(owner, method) as () => number;
    Reflect.set(owner, method, () => {
      tell(call, advice);
      return original();
    });
  };
  watch(Math, 'random', 'Math.random()', USE_RANDOM);
  watch(Date, 'now', 'Date.now()', NO_CLOCK);
  globalThis.Date = new Proxy(Date, {
    apply(original) {
      tell('Date()', NO_CLOCK);
      return original();
    },
    construct(original, given, subclass) {
      if (given.length === 0) tell('new Date()', NO_CLOCK);
      return Reflect.construct(original, given, subclass) as Date;
    },
  });
}
