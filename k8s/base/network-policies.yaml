apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: nothing-but-dns
spec:
  podSelector: {}
  policyTypes: [Ingress, Egress]
  egress:
    - ports:
        - { port: 53, protocol: UDP }
        - { port: 53, protocol: TCP }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: players-to-api
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: kibitz, app.kubernetes.io/component: api }
  policyTypes: [Ingress]
  ingress:
    - from:
        # Where ingress controllers usually run. Name yours.
        - namespaceSelector:
            matchExpressions:
              - { key: kubernetes.io/metadata.name, operator: In, values: [ingress-nginx, traefik, kube-system] }
      ports:
        - port: http
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: monitoring-to-kibitz
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: kibitz }
  policyTypes: [Ingress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels: { kubernetes.io/metadata.name: monitoring }
      ports:
        - port: http
