# Needs a secret with the database's URL, and the image in a registry that the cluster can reach:
#   kubectl create secret generic tengen --from-literal=database-url=postgres://…
#   kubectl apply -k deploy/kubernetes
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - tengen.yaml
images:
  - name: tengen
    newTag: 0.2.0
