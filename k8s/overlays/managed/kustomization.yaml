# Kibitz on services that are run elsewhere. See docs/operate/kubernetes.md. Change the image and the host to yours.
# The Secret called kibitz must hold KIBITZ_DESIGNER_TOKEN, KIBITZ_STORE_URL, KIBITZ_DATABASE_URL,
# KIBITZ_KAFKA_BROKERS, KIBITZ_KAFKA_USERNAME and KIBITZ_KAFKA_PASSWORD.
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
configMapGenerator:
  - name: kibitz
    behavior: merge
    literals:
      - KIBITZ_KAFKA_TLS=on
      - KIBITZ_KAFKA_SASL_MECHANISM=scram-sha-512
patches:
  - target: { kind: Ingress }
    patch: |
      - op: add
        path: /spec/rules/0/host
        value: kibitz.example.com
      - op: add
        path: /spec/tls
        value: [{ hosts: [kibitz.example.com], secretName: kibitz-tls }]
