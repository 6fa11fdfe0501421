apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: gateway-to-api
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: kibitz, app.kubernetes.io/component: api }
  policyTypes: [Ingress]
  ingress:
    - from:
        # Where the gateway's proxies run: beside the Gateway, or beside its controller. Name yours.
        - namespaceSelector:
            matchExpressions:
              - { key: kubernetes.io/metadata.name, operator: In, values: [gateway, envoy-gateway-system, traefik] }
      ports:
        - port: http
