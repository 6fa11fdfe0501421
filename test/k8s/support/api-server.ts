import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { selfSigned } from '../../cluster/support/kafka';
import { freePort, run, startDaemon } from '../../cluster/support/programs';
import { tool } from './tools';

export type ApiServer = Awaited<ReturnType<typeof startApiServer>>;

/** A real kube-apiserver on etcd, on loopback. There are no controllers and no nodes, so nothing that it stores runs. */
export async function startApiServer() {
  const folder = mkdtempSync(join(tmpdir(), 'kibitz-kubernetes-'));
  const [etcdUrl, peerUrl] = [`http://127.0.0.1:${await freePort()}`, `http://127.0.0.1:${await freePort()}`];
  const etcd = startDaemon(tool('etcd'), [
    `--data-dir=${folder}/etcd`,
    `--listen-client-urls=${etcdUrl}`,
    `--advertise-client-urls=${etcdUrl}`,
    `--listen-peer-urls=${peerUrl}`,
    '--unsafe-no-fsync',
  ]);

  const { key, certificate } = selfSigned(folder);
  const token = randomBytes(16).toString('hex');
  writeFileSync(join(folder, 'tokens.csv'), `${token},tester,tester,system:masters\n`);
  const port = await freePort();
  const server = startDaemon(tool('kube-apiserver'), [
    `--etcd-servers=${etcdUrl}`,
    '--bind-address=127.0.0.1',
    '--advertise-address=127.0.0.1',
    `--secure-port=${port}`,
    '--endpoint-reconciler-type=none',
    // On loopback, so that a test can listen at a Service's address.
    '--service-cluster-ip-range=127.77.0.0/16',
    `--tls-cert-file=${certificate}`,
    `--tls-private-key-file=${key}`,
    `--token-auth-file=${folder}/tokens.csv`,
    '--service-account-issuer=kibitz-tests',
    `--service-account-key-file=${key}`,
    `--service-account-signing-key-file=${key}`,
    // It waits for a controller to make each namespace's account.
    '--disable-admission-plugins=ServiceAccount',
  ]);

  const url = `https://127.0.0.1:${port}`;
  // An empty configuration, so that kubectl cannot reach any cluster but this one.
  const target = ['--kubeconfig=/dev/null', `--server=${url}`, `--cache-dir=${folder}/cache`];
  const credentials = [`--certificate-authority=${certificate}`, `--token=${token}`];
  const kubectl = (args: string[], input?: object) =>
    run(tool('kubectl'), [...target, ...credentials, ...args], { input: input && JSON.stringify(input) });

  async function remove() {
    await Promise.all([server.stop(), etcd.stop()]);
    rmSync(folder, { recursive: true, force: true });
  }

  await server
    .ready(() => kubectl(['get', '--raw=/readyz']))
    .catch(async (error) => {
      await remove();
      throw error;
    });
  return { url, token, certificate, kubectl, remove };
}
