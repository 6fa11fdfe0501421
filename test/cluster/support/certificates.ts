import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { needProgram, run } from './programs';

export type Authority = ReturnType<typeof newAuthority>;

/** A certificate authority that nobody trusts. `file` holds its certificate. */
export function newAuthority() {
  const folder = mkdtempSync(join(tmpdir(), 'kibitz-authority-'));
  const openssl = needProgram('openssl', 'Install it: apt-get install openssl');

  function make(name: string, ...options: string[]) {
    const key = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes', '-keyout', `${name}.key`];
    run(openssl, ['req', '-x509', ...key, '-subj', `/CN=${name}`, '-out', `${name}.crt`, ...options], { cwd: folder });
    const read = (extension: string) => readFileSync(join(folder, `${name}.${extension}`));
    return { key: read('key'), certificate: read('crt') };
  }

  make('authority');
  return {
    file: join(folder, 'authority.crt'),
    /** A server's key and certificate, for a name such as `IP:127.0.0.1`. */
    issue(name: string) {
      const extensions = ['-addext', `subjectAltName=${name}`, '-addext', 'basicConstraints=CA:FALSE'];
      return make('server', '-CA', 'authority.crt', '-CAkey', 'authority.key', ...extensions);
    },
    remove: () => rmSync(folder, { recursive: true, force: true }),
  };
}
