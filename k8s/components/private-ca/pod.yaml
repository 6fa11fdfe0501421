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
            # For Node: PostgreSQL, Kafka, and KurrentDB's appends and subscriptions.
            - { name: NODE_EXTRA_CA_CERTS, value: /etc/kibitz/ca/ca.crt }
            # For KurrentDB's native reader. Given only the file, it would leave out the system's store.
            - { name: SSL_CERT_FILE, value: /etc/kibitz/ca/ca.crt }
            - { name: SSL_CERT_DIR, value: /etc/ssl/certs }
          volumeMounts:
            - { name: ca, mountPath: /etc/kibitz/ca, readOnly: true }
      volumes:
        - name: ca
          configMap:
            name: kibitz-ca
            items: [{ key: ca.crt, path: ca.crt }]
