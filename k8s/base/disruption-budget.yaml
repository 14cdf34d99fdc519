apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: apimeta
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: apimeta
