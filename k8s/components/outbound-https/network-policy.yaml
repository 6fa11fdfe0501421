apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: api-to-https
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: kibitz, app.kubernetes.io/component: api }
  policyTypes: [Egress]
  egress:
    # Narrow it with an ipBlock if you can.
    - ports: [{ port: 443 }]
