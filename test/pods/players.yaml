# Simulated players run in this pod, so that they reach the api as any client in the cluster does: through its Service.
apiVersion: v1
kind: Pod
metadata:
  name: players
  labels: { app.kubernetes.io/name: players }
spec:
  automountServiceAccountToken: false
  terminationGracePeriodSeconds: 1
  securityContext:
    runAsNonRoot: true
    runAsUser: 1000
    seccompProfile: { type: RuntimeDefault }
  containers:
    - name: players
      image: kibitz
      imagePullPolicy: IfNotPresent
      command: [sleep, infinity]
      envFrom:
        - secretRef: { name: kibitz }
      securityContext:
        allowPrivilegeEscalation: false
        capabilities: { drop: [ALL] }
      volumeMounts:
        - { name: players, mountPath: /players }
  volumes:
    - name: players
      configMap: { name: players }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: test-players-out
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: players }
  policyTypes: [Egress]
  egress:
    - to:
        - podSelector:
            matchLabels: { app.kubernetes.io/component: api }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: test-players-in
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/component: api }
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels: { app.kubernetes.io/name: players }
