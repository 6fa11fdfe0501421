import { Injectable } from '@nestjs/common';
import { RateLimiterMemory, type RateLimiterRes } from 'rate-limiter-flexible';
import { CodedError } from '../errors';
import { LIMITS } from '../settings/limits';
import { Settings } from '../settings/settings';

export function rateLimited(waitMs: number): CodedError {
  const seconds = Math.max(1, Math.ceil(waitMs / 1000));
  return new CodedError('throttled', 'rate-limited', `Too many requests. Try again in ${seconds} s.`, seconds);
}

@Injectable()
export class RateLimits {
  private readonly limiters = {
    address: new RateLimiterMemory(LIMITS.requestsPerAddress),
    player: new RateLimiterMemory(LIMITS.requestsPerPlayer),
    account: new RateLimiterMemory(LIMITS.accountRequestsPerAddress),
    refusal: new RateLimiterMemory(LIMITS.refusalsPerMember),
  };

  constructor(private readonly settings: Settings) {}

  async count(kind: keyof RateLimits['limiters'], key: string): Promise<void> {
    if (!this.settings.rateLimits) return;
    await this.limiters[kind].consume(key).catch(({ msBeforeNext }: RateLimiterRes) => {
      throw rateLimited(msBeforeNext);
    });
  }
}
