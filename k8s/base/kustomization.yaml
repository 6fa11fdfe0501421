# Kibitz itself. An overlay says where the log, the database and Kafka are.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: kibitz
resources:
  - namespace.yaml
  - api.yaml
  - projector.yaml
  - relay.yaml
  - ingress.yaml
  - network-policies.yaml
patches:
  - path: pod.yaml
    target: { kind: Deployment }
configMapGenerator:
  - name: kibitz
    literals:
      - KIBITZ_LOG_LEVEL=info
