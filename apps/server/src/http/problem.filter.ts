import { Catch, type ArgumentsHost, type ExceptionFilter } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import type { Log } from '../ops/log';
import { sendNotFoundPage } from './dashboard';
import type { ProblemError } from './problem';
import { toProblem } from './to-problem';

export function sendProblem(reply: FastifyReply, problem: ProblemError): void {
  if (problem.retryAfterSeconds !== undefined) reply.header('retry-after', problem.retryAfterSeconds);
  if (problem.status === 401) reply.header('www-authenticate', 'Bearer');
  reply.removeHeader('content-disposition');
  void reply.status(problem.status).type('application/problem+json').send(JSON.stringify(problem.body));
}

@Catch()
export class ProblemFilter implements ExceptionFilter {
  constructor(private readonly log: Log) {}

  catch(error: unknown, host: ArgumentsHost): void {
    const reply = host.switchToHttp().getResponse<FastifyReply>();
    const problem = toProblem(error, this.log);
    if (problem.code !== 'route-not-found' || !sendNotFoundPage(reply)) sendProblem(reply, problem);
  }
}
