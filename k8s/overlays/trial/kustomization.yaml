# Kibitz with one node each of KurrentDB, Kafka and PostgreSQL. See docs/operate/kubernetes.md.
# The Secret called kibitz must hold KIBITZ_DESIGNER_TOKEN and POSTGRES_PASSWORD.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: kibitz
resources:
  - ../../base
  - kurrentdb.yaml
  - kafka.yaml
  - postgres.yaml
  - network-policies.yaml
images:
  - name: kibitz
    newName: kibitz
    newTag: latest
configMapGenerator:
  - name: kibitz
    behavior: merge
    literals:
      - KIBITZ_STORE_URL=kurrentdb://kurrentdb:2113?tls=false
      - KIBITZ_KAFKA_BROKERS=kafka:9092
patches:
  - target: { kind: Deployment }
    patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: every-role
      spec:
        template:
          spec:
            containers:
              - name: kibitz
                env:
                  - name: KIBITZ_DATABASE_URL
                    value: postgres://kibitz:$(POSTGRES_PASSWORD)@postgres:5432/kibitz
