# Serves TLS with the kubernetes.io/tls Secret `apimeta-tls`, which you provide.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../base
patches:
  - path: deployment.yaml
  # The port no longer speaks HTTP/2 in the clear.
  - target:
      kind: Service
    patch: |
      - op: replace
        path: /spec/ports/0/appProtocol
        value: https
