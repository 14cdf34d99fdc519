# The kubelet's probes come from the node, which a policy always admits.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: apimeta
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: apimeta
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - podSelector: {}
        - namespaceSelector:
            matchLabels:
              apimeta/client: "true"
      ports:
        - port: grpc
    - from:
        - namespaceSelector:
            matchLabels:
              apimeta/metrics: "true"
      ports:
        - port: metrics
  egress:
    # To any address, since clusters differ in where they resolve names.
    - ports:
        - {port: 53, protocol: UDP}
        - {port: 53, protocol: TCP}
    # Documents on the public web. The server refuses private addresses itself; this is a second fence.
    - to:
        - ipBlock:
            cidr: 0.0.0.0/0
            except: [10.0.0.0/8, 100.64.0.0/10, 169.254.0.0/16, 172.16.0.0/12, 192.168.0.0/16]
        - ipBlock:
            cidr: 2000::/3
      ports:
        - port: 80
        - port: 443
