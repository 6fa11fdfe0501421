# Kibitz on one PostgreSQL that is run elsewhere. See docs/operate/kubernetes.md. Change the image and the host to yours.
# The Secret called kibitz must hold KIBITZ_DESIGNER_TOKEN, KIBITZ_STORE_URL and KIBITZ_DATABASE_URL.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: kibitz
resources:
  - ../../base
  - network-policy.yaml
images:
  - name: kibitz
    newName: registry.example.com/kibitz
    newTag: 0.1.0
patches:
  # Without Kafka there is nothing to relay: projectors follow the log themselves.
  - patch: |
      $patch: delete
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: kibitz-relay }
  - patch: |
      $patch: delete
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: { name: kibitz-relay }
  - target: { kind: Ingress }
    patch: |
      - op: add
        path: /spec/rules/0/host
        value: kibitz.example.com
      - op: add
        path: /spec/tls
        value: [{ hosts: [kibitz.example.com], secretName: kibitz-tls }]
