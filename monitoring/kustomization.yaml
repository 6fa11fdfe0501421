# The rules and the dashboard as ConfigMaps, in the namespace of Prometheus and Grafana.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: monitoring
generatorOptions:
  # What mounts them is not part of this kustomization, so their names must not change.
  disableNameSuffixHash: true
configMapGenerator:
  - name: kibitz-alerts
    files: [alerts.yaml]
  - name: kibitz-dashboard
    files: [dashboard.json]
    options:
      # The sidecar of Grafana's Helm chart loads ConfigMaps with this label.
      labels: { grafana_dashboard: '1' }
