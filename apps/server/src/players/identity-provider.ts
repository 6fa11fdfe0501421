import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { createRemoteJWKSet, errors, jwtVerify, type JWTVerifyGetKey } from 'jose';
import { SECOND } from '#game/time';
import { CodedError } from '../errors';
import { Clock } from '../runtime/clock';
import { Log } from '../runtime/log';
import { Settings } from '../settings/settings';
import { BadValue } from '../tables/faults';
import { readId } from '../tables/names';

/** None that signs with a shared secret, since the keys are public. */
const ALGORITHMS = [
  'RS256',
  'RS384',
  'RS512',
  'PS256',
  'PS384',
  'PS512',
  'ES256',
  'ES384',
  'ES512',
  'EdDSA',
  'Ed25519',
];
const CLOCK_TOLERANCE_SECONDS = 5;
/** However many tokens name an unknown key, the provider is asked no more often than this. */
const COOLDOWN_MS = SECOND;

/** Checks the JWTs of the studio's identity provider. */
@Injectable()
export class IdentityProvider {
  private readonly keyFor?: JWTVerifyGetKey;

  constructor(
    private readonly settings: Settings,
    private readonly clock: Clock,
    log: Log,
  ) {
    if (settings.jwksUrl) this.keyFor = remoteKeys(settings.jwksUrl, log);
  }

  /** The outside id that a valid token names. */
  async subjectOf(token: string): Promise<string> {
    if (!this.keyFor) {
      const detail = 'This server has no identity provider. Its operator names one with KIBITZ_JWKS_URL.';
      throw new CodedError('missing', 'no-identity-provider', detail);
    }
    const { payload } = await jwtVerify(token, this.keyFor, {
      issuer: this.settings.jwtIssuer,
      audience: this.settings.jwtAudience,
      algorithms: ALGORITHMS,
      requiredClaims: ['exp', 'sub'],
      clockTolerance: CLOCK_TOLERANCE_SECONDS,
      currentDate: new Date(this.clock.now()),
    }).catch((error: unknown) => {
      throw error instanceof CodedError ? error : invalid(causeOf(error as Error));
    });
    // If a file would be read as another id, two subjects could get one account.
    const id = readId(payload.sub);
    if (typeof id === 'string' && id === payload.sub) return id;
    const why = id instanceof BadValue ? id.detail.replace(/\.$/, '') : 'It must be text, without spaces around it';
    throw invalid(`its "sub" cannot be an outside id. ${why}`);
  }
}

function remoteKeys(url: string, log: Log): JWTVerifyGetKey {
  const keys = createRemoteJWKSet(new URL(url), { cooldownDuration: COOLDOWN_MS });
  const newest: JWTVerifyGetKey = (header, token) => {
    const mayBeStale = keys.coolingDown;
    return keys(header, token).catch(async (error: unknown) => {
      if (!(mayBeStale && error instanceof errors.JWKSNoMatchingKey)) throw error;
      // The key may have been added a moment ago.
      await sleep(COOLDOWN_MS);
      return keys(header, token);
    });
  };
  return async (header, token) => {
    try {
      return await newest(header, token);
    } catch (err) {
      if (err instanceof errors.JWKSNoMatchingKey || err instanceof errors.JWKSMultipleMatchingKeys) throw err;
      log.warn({ err }, 'The keys at KIBITZ_JWKS_URL could not be read');
      const detail = "The identity provider's keys cannot be read now. Try again in a moment.";
      throw new CodedError('unavailable', 'keys-unavailable', detail, 2);
    }
  };
}

function causeOf(error: Error): string {
  if (error instanceof errors.JWTExpired) return 'it has expired';
  if (error instanceof errors.JWTClaimValidationFailed && error.reason === 'check_failed') {
    if (error.claim === 'iss') return 'its issuer is not KIBITZ_JWT_ISSUER';
    if (error.claim === 'aud') return 'its audience is not KIBITZ_JWT_AUDIENCE';
  }
  return error.message;
}

function invalid(cause: string): CodedError {
  return new CodedError('unauthenticated', 'invalid-jwt', `The JWT is refused: ${cause}.`);
}
