apiVersion: apps/v1
kind: Deployment
metadata:
  name: every-role
spec:
  template:
    spec:
      containers:
        - name: kibitz
          env:
            # PostgreSQL, Kafka and KurrentDB are all reached through Node's own TLS.
            - { name: NODE_EXTRA_CA_CERTS, value: /etc/kibitz/ca/ca.crt }
          volumeMounts:
            - { name: ca, mountPath: /etc/kibitz/ca, readOnly: true }
      volumes:
        - name: ca
          configMap:
            name: kibitz-ca
            items: [{ key: ca.crt, path: ca.crt }]
