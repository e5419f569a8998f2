# The secrets that this overlay expects. Create them from your secret store, and keep their values out of Git.
apiVersion: v1
kind: Secret
metadata: { name: meno-access, namespace: meno }
stringData:
  # Leave this out if MENO_AUTH_JWKS_URL is set, and no token is minted with `meno token`.
  MENO_AUTH_SECRET: ""
  # What the services sign their calls to each other with. It must differ from the other.
  MENO_SERVICE_SECRET: ""
---
apiVersion: v1
kind: Secret
metadata: { name: meno-stores, namespace: meno }
stringData:
  # postgres://USER:PASSWORD@HOST:5432/meno?sslmode=verify-full
  MENO_DATABASE_URL: ""
  # tls://USER:PASSWORD@HOST:4222
  MENO_NATS_URL: ""
---
# A secret, since it holds what webhooks are signed with.
apiVersion: v1
kind: Secret
metadata: { name: meno-tenants, namespace: meno }
stringData:
  tenants.yaml: ""
---
# Only for a language model that needs a key.
apiVersion: v1
kind: Secret
metadata: { name: meno-model, namespace: meno }
stringData:
  MENO_LLM_KEY: ""
