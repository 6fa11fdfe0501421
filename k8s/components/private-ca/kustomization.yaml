# Trusts the certificate authorities in `ca.crt` of the ConfigMap called kibitz-ca, besides the public ones.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - path: pod.yaml
    target: { kind: Deployment, labelSelector: app.kubernetes.io/name=kibitz }
