apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: kibitz
spec:
  # Change the Gateway and the host to yours.
  parentRefs:
    - { name: gateway, namespace: gateway }
  hostnames: [kibitz.example.com]
  rules:
    # The gateway itself answers a rule that has no backend, with an error.
    - matches:
        - path: { type: PathPrefix, value: /metrics }
    - matches:
        - path: { type: PathPrefix, value: / }
      backendRefs:
        - { name: kibitz, port: 80 }
