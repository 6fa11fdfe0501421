apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: kibitz-to-backing
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: kibitz }
  policyTypes: [Egress]
  egress:
    - to:
        - podSelector:
            matchLabels: { app.kubernetes.io/component: backing }
      ports: [{ port: 2113 }, { port: 5432 }, { port: 9092 }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: backing-from-kibitz
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/component: backing }
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels: { app.kubernetes.io/name: kibitz }
      ports: [{ port: 2113 }, { port: 5432 }, { port: 9092 }]
