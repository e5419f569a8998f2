# The web console, as a deployment of its own. An overlay sets the host and the TLS secret of its ingress.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component

resources:
  - console.yaml
  - network.yaml
