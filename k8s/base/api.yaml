apiVersion: apps/v1
kind: Deployment
metadata:
  name: kibitz-api
  labels: { app.kubernetes.io/name: kibitz, app.kubernetes.io/component: api }
spec:
  # The autoscaler sets the number of replicas.
  selector:
    matchLabels: { app.kubernetes.io/name: kibitz, app.kubernetes.io/component: api }
  template:
    metadata:
      labels: { app.kubernetes.io/name: kibitz, app.kubernetes.io/component: api }
    spec:
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app.kubernetes.io/component: api }
      containers:
        - name: kibitz
          args: [serve, --role, api]
          env:
            # Long enough for the ingress to stop sending to a pod that is going.
            - { name: KIBITZ_DRAIN_SECONDS, value: '5' }
            # The ingress or gateway. For proxies in front of that, see "Players' addresses" in docs/operate/kubernetes.md.
            - { name: KIBITZ_TRUST_PROXY, value: '1' }
          resources:
            requests: { cpu: 500m, memory: 512Mi }
            limits: { memory: 2Gi }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: kibitz-api
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: { app.kubernetes.io/name: kibitz, app.kubernetes.io/component: api }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: kibitz-api
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: kibitz-api }
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: 80 }
  behavior:
    scaleDown:
      # Every pod that goes makes its players reconnect.
      policies:
        - { type: Pods, value: 1, periodSeconds: 120 }
---
apiVersion: v1
kind: Service
metadata:
  name: kibitz
spec:
  selector: { app.kubernetes.io/name: kibitz, app.kubernetes.io/component: api }
  ports:
    - { name: http, port: 80, targetPort: http }
