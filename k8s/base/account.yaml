# Meno never calls the Kubernetes API.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: meno
automountServiceAccountToken: false
