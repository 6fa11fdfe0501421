apiVersion: apps/v1
kind: Deployment
metadata:
  name: kibitz-projector
  labels: { app.kubernetes.io/name: kibitz, app.kubernetes.io/component: projector }
spec:
  # With Kafka they share the topic's partitions, up to KIBITZ_KAFKA_PARTITIONS. Without it the second adds only safety.
  replicas: 2
  selector:
    matchLabels: { app.kubernetes.io/name: kibitz, app.kubernetes.io/component: projector }
  template:
    metadata:
      labels: { app.kubernetes.io/name: kibitz, app.kubernetes.io/component: projector }
    spec:
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app.kubernetes.io/component: projector }
      containers:
        - name: kibitz
          args: [serve, --role, projector]
          resources:
            requests: { cpu: 250m, memory: 384Mi }
            limits: { memory: 1536Mi }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: kibitz-projector
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: { app.kubernetes.io/name: kibitz, app.kubernetes.io/component: projector }
