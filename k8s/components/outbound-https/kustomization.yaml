# Lets the API reach an identity provider and the receivers of webhooks. See docs/operate/kubernetes.md.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - network-policy.yaml
