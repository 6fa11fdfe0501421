import installCluster from '../../cluster/support/install';
import { download, needProgram, run } from '../../cluster/support/programs';
import { TOOLS, TRAEFIK } from './tools';

function fromCondaForge(name: string, packages: string[]) {
  download(name, (folder) => {
    const micromamba = needProgram('micromamba', `It fetches ${packages.join(', ')} from conda-forge.`);
    run(micromamba, ['create', '-y', '-q', '-p', folder, '--override-channels', '-c', 'conda-forge', ...packages]);
  });
}

/** Before any test: fetches what can be fetched, and names what is missing. */
export default function install() {
  installCluster();
  fromCondaForge(TOOLS, ['kubernetes-server=1.34', 'kubernetes-client=1.34', 'etcd', 'docker-compose']);
  fromCondaForge(TRAEFIK, ['traefik=3.7']);
}
