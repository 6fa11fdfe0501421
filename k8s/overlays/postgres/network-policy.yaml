apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: kibitz-to-services
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: kibitz }
  policyTypes: [Egress]
  egress:
    # PostgreSQL on its usual port. Narrow it with an ipBlock for your database.
    - ports: [{ port: 5432 }]
