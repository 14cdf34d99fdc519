apiVersion: apps/v1
kind: Deployment
metadata:
  name: apimeta
spec:
  # No `replicas`: each apply would undo the autoscaler's choice.
  strategy:
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
  selector:
    matchLabels:
      app.kubernetes.io/name: apimeta
  template:
    metadata:
      labels:
        app.kubernetes.io/name: apimeta
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9090"
    spec:
      automountServiceAccountToken: false
      # The server reads its flags from APIMETA_*, which is what service links would be named.
      enableServiceLinks: false
      # The drain delay, the drain, and five seconds to exit.
      terminationGracePeriodSeconds: 130
      nodeSelector:
        kubernetes.io/os: linux
        kubernetes.io/arch: amd64
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: apimeta
      containers:
        - name: server
          image: apimeta:0.2.0
          # [::] is every IPv6 and IPv4 address of the pod, and works on a kernel without IPv6 too.
          args:
            - --listen=[::]:50051
            - --health-listen=[::]:50052
            - --metrics-listen=[::]:9090
          # The settings are variables, since a patch can change one of those and leave the rest.
          env:
            # The memory limit less 256 MiB, which are for gRPC's buffers and the allocator.
            - name: APIMETA_MAX_MEMORY_BYTES
              value: 1GiB
            # The default would count the node's cores.
            - name: APIMETA_WORKERS
              value: "4"
            - name: APIMETA_CALL_TIMEOUT_SECONDS
              value: "120"
            # Time for Services and clients to learn that the pod is going.
            - name: APIMETA_DRAIN_DELAY_SECONDS
              value: "5"
            # As long as the longest call, so that a rollout cuts none.
            - name: APIMETA_DRAIN_SECONDS
              value: "120"
            # Clients then reconnect, and so find new replicas.
            - name: APIMETA_MAX_CONNECTION_AGE_SECONDS
              value: "300"
            # ReadRows is off. To turn it on, name the hosts of the APIs and of their token endpoints.
            # For a private host or another port, also add an egress rule to network-policy.yaml.
            # - name: APIMETA_ALLOW_ROWS
            #   value: api.example.com,login.example.com
          ports:
            - name: grpc
              containerPort: 50051
            - name: health
              containerPort: 50052
            - name: metrics
              containerPort: 9090
          # Probes cannot use TLS, so they have a port of their own.
          readinessProbe:
            grpc:
              port: 50052
              service: apimeta.v1.MetadataService
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 2
          livenessProbe:
            grpc:
              port: 50052
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 3
          # No CPU limit: throttling would hold up the probes along with the work.
          resources:
            requests:
              cpu: "1"
              memory: 1280Mi
            limits:
              memory: 1280Mi
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
