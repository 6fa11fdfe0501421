# An HTTPRoute of the Gateway API in place of the Ingress. See docs/operate/kubernetes.md.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - route.yaml
  - network-policy.yaml
patches:
  - patch: |
      $patch: delete
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata: { name: kibitz }
  - patch: |
      $patch: delete
      apiVersion: v1
      kind: Service
      metadata: { name: kibitz-nowhere }
