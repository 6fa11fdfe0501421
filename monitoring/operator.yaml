# For the Prometheus Operator. The rules go under the last line:
#   sed 's/^/  /' alerts.yaml | cat operator.yaml - | kubectl apply -f -
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: kibitz
  namespace: monitoring
spec:
  # So the job is called kibitz.
  jobLabel: app.kubernetes.io/name
  namespaceSelector:
    matchNames: [kibitz]
  selector:
    matchLabels: { app.kubernetes.io/name: kibitz }
  podMetricsEndpoints:
    - { port: http, interval: 15s }
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: kibitz
  namespace: monitoring
spec:
