# An overlay adds the namespace, the image, the ingress's host and the secrets.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - account.yaml
  - session.yaml
  - verification.yaml
  - generation.yaml
  - assessment.yaml
  - migrate.yaml
  - ingress.yaml
  - network/calls.yaml
  - network/outside.yaml

labels:
  - pairs: { app.kubernetes.io/name: meno }
    includeTemplates: true

configMapGenerator:
  - name: meno
    literals:
      - MENO_TENANTS=/etc/meno/tenants.yaml
      - MENO_LOG_FORMAT=json
      - MENO_DRAIN_SECONDS=10

patches:
  - path: patches/restricted.yaml
    target: { kind: Deployment|Job }
  - path: patches/server.yaml
    target: { kind: Deployment }
  - path: patches/headless.yaml
    target: { kind: Service }
