apiVersion: v1
kind: Service
metadata:
  name: kurrentdb
spec:
  selector: { app.kubernetes.io/name: kurrentdb }
  ports:
    - { name: kurrentdb, port: 2113 }
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: kurrentdb
spec:
  serviceName: kurrentdb
  selector:
    matchLabels: { app.kubernetes.io/name: kurrentdb }
  template:
    metadata:
      labels: { app.kubernetes.io/name: kurrentdb, app.kubernetes.io/component: backing }
    spec:
      # There is no released image for Arm.
      nodeSelector: { kubernetes.io/arch: amd64 }
      automountServiceAccountToken: false
      # KurrentDB refuses to start on the KURRENTDB_* variables that its Service would add.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 1001
        runAsGroup: 1001
        fsGroup: 1001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: kurrentdb
          image: docker.kurrent.io/kurrent-latest/kurrentdb:26.0.3
          env:
            - { name: KURRENTDB_CLUSTER_SIZE, value: '1' }
            # No TLS and no authentication: only the network policy guards it.
            - { name: KURRENTDB_INSECURE, value: 'true' }
            - { name: KURRENTDB_TELEMETRY_OPTOUT, value: 'true' }
          ports:
            - containerPort: 2113
          readinessProbe:
            httpGet: { path: /health/live, port: 2113 }
            periodSeconds: 5
          resources:
            requests: { cpu: 250m, memory: 1Gi }
            limits: { memory: 2Gi }
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: data, mountPath: /var/lib/kurrentdb }
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: { storage: 10Gi }
