apiVersion: apps/v1
kind: Deployment
metadata:
  name: tengen
spec:
  replicas: 3
  selector:
    matchLabels: {app: tengen}
  strategy:
    rollingUpdate: {maxUnavailable: 0}
  template:
    metadata:
      labels: {app: tengen}
    spec:
      automountServiceAccountToken: false
      # Kubernetes would otherwise set TENGEN_* variables of its own, after the Service's name.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 30
      containers:
        - name: tengen
          image: tengen
          env:
            - name: DATABASE_URL
              valueFrom:
                secretKeyRef: {name: tengen, key: database-url}
            - {name: TENGEN_LOCAL_DB, value: "off"}
            - {name: TENGEN_DRAIN_DELAY_MS, value: "5000"}
            - {name: TENGEN_METRICS_LISTEN, value: "0.0.0.0:9100"}
            - {name: TENGEN_SEARCH_THREADS, value: "2"}
            # Narrow this to the addresses of your ingress.
            - {name: TENGEN_TRUSTED_PROXIES, value: "10.0.0.0/8"}
          ports:
            - {name: api, containerPort: 8080}
            - {name: metrics, containerPort: 9100}
          startupProbe:
            httpGet: {path: /livez, port: api}
            periodSeconds: 2
            failureThreshold: 150
          livenessProbe:
            httpGet: {path: /livez, port: api}
          readinessProbe:
            httpGet: {path: /readyz, port: api}
            periodSeconds: 2
          resources:
            requests: {cpu: "2", memory: 256Mi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
            readOnlyRootFilesystem: true
            runAsNonRoot: true
            seccompProfile: {type: RuntimeDefault}
---
apiVersion: v1
kind: Service
metadata:
  name: tengen
spec:
  selector: {app: tengen}
  ports:
    - {name: http, port: 8080, targetPort: api, appProtocol: http}
    - {name: grpc, port: 9090, targetPort: api, appProtocol: kubernetes.io/h2c}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: tengen
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: tengen}
