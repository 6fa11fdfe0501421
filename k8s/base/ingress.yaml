apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: kibitz
  # Controllers carry WebSockets unasked. These lift NGINX's limits on a quiet socket and on a level file.
  annotations:
    nginx.ingress.kubernetes.io/proxy-read-timeout: '3600'
    nginx.ingress.kubernetes.io/proxy-send-timeout: '3600'
    nginx.ingress.kubernetes.io/proxy-body-size: 64m
spec:
  rules:
    - http:
        paths:
          - path: /metrics
            pathType: Prefix
            backend:
              service: { name: kibitz-nowhere, port: { name: http } }
          - path: /
            pathType: Prefix
            backend:
              service: { name: kibitz, port: { name: http } }
---
# An Ingress cannot refuse a path, so /metrics goes to a Service that selects no pod.
apiVersion: v1
kind: Service
metadata:
  name: kibitz-nowhere
  annotations:
    # Traefik may drop a path that has no pods, which would leave /metrics to the rule for /.
    # With this it sends to the Service's own address, which refuses.
    traefik.ingress.kubernetes.io/service.nativelb: 'true'
spec:
  selector: { app.kubernetes.io/name: nothing }
  ports:
    - { name: http, port: 80 }
