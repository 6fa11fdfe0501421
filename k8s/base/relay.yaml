apiVersion: apps/v1
kind: Deployment
metadata:
  name: kibitz-relay
  labels: { app.kubernetes.io/name: kibitz, app.kubernetes.io/component: relay }
spec:
  # One relays and one stands by.
  replicas: 2
  selector:
    matchLabels: { app.kubernetes.io/name: kibitz, app.kubernetes.io/component: relay }
  template:
    metadata:
      labels: { app.kubernetes.io/name: kibitz, app.kubernetes.io/component: relay }
    spec:
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app.kubernetes.io/component: relay }
      containers:
        - name: kibitz
          args: [serve, --role, relay]
          resources:
            requests: { cpu: 100m, memory: 192Mi }
            limits: { memory: 768Mi }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: kibitz-relay
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: { app.kubernetes.io/name: kibitz, app.kubernetes.io/component: relay }
