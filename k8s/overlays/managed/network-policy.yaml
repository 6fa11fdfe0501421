apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: kibitz-to-services
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: kibitz }
  policyTypes: [Egress]
  egress:
    # KurrentDB, PostgreSQL and Kafka on their usual ports. Narrow it with an ipBlock for your services.
    - ports: [{ port: 2113 }, { port: 5432 }, { port: 9092, endPort: 9098 }]
