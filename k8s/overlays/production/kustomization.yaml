# Set the image and the host, and create the secrets in secrets.example.yaml. PostgreSQL and NATS are your own.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: meno

resources:
  - namespace.yaml
  - ../../base

images:
  - { name: meno, newName: registry.example.com/meno, newTag: 0.1.0 }

configMapGenerator:
  - name: meno
    behavior: merge
    literals:
      - MENO_DATABASE_CONNECTIONS=10
      - MENO_TRACE_RATIO=0.05
      # - MENO_OTLP_URL=http://collector.monitoring:4317
      # - MENO_AUTH_JWKS_URL=https://id.example.com/keys
      # - MENO_AUTH_ISSUER=https://id.example.com
      # - MENO_LLM_URL=https://models.example.com
      # - MENO_LLM_MODEL=name

patches:
  - target: { kind: Ingress }
    patch: |
      - { op: add, path: /spec/rules/0/host, value: meno.example.com }
      - { op: add, path: /spec/tls, value: [{ hosts: [meno.example.com], secretName: meno-tls }] }
  # Every turn passes through these three.
  - target: { kind: HorizontalPodAutoscaler, name: meno-(session|verification|generation) }
    patch: |
      - { op: replace, path: /spec/minReplicas, value: 3 }
  - target: { kind: Deployment }
    patch: |
      - op: add
        path: /spec/template/spec/topologySpreadConstraints/-
        value:
          topologyKey: topology.kubernetes.io/zone
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app.kubernetes.io/name: meno }
          matchLabelKeys: [pod-template-hash]
