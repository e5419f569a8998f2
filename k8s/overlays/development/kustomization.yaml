# One replica of everything, with its own stores, for a cluster on your machine. Its secrets are public.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: meno-development

resources:
  - namespace.yaml
  - ../../base
  - postgres.yaml
  - nats.yaml

images:
  - { name: meno, newTag: development }

configMapGenerator:
  - name: meno
    behavior: merge
    literals:
      - MENO_LOG_FORMAT=text

secretGenerator:
  - name: meno-access
    literals:
      - MENO_AUTH_SECRET=development-only-auth-secret
      - MENO_SERVICE_SECRET=development-only-service-secret
  - name: meno-stores
    literals:
      - MENO_DATABASE_URL=postgres://meno:development-only@meno-postgres:5432/meno
      - MENO_NATS_URL=nats://meno-nats:4222
  - name: meno-postgres
    literals:
      - POSTGRES_USER=meno
      - POSTGRES_PASSWORD=development-only
  - name: meno-tenants
    literals:
      - "tenants.yaml=default: { ask_me: Ask Me }"

patches:
  - target: { kind: HorizontalPodAutoscaler }
    patch: |
      - { op: replace, path: /spec/minReplicas, value: 1 }
      - { op: replace, path: /spec/maxReplicas, value: 1 }
  - target: { kind: Deployment }
    patch: |
      - { op: replace, path: /spec/template/spec/containers/0/resources/requests/cpu, value: 100m }
  - target: { kind: Ingress }
    patch: |
      - { op: add, path: /spec/rules/0/host, value: meno.localhost }
