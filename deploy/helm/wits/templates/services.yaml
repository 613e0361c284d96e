# One address for games. The admin port is left out, as this may face outward.
apiVersion: v1
kind: Service
metadata:
  name: {{ include "wits.name" . }}
  labels: {{- include "wits.labels" . | nindent 4 }}
  {{- with .Values.service.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  type: {{ .Values.service.type }}
  selector: {{- include "wits.selector" . | nindent 4 }}
  ports:
    - {name: grpc, port: {{ .Values.service.port }}, targetPort: grpc}
---
# A DNS name that lists every ready replica, for the SDK and for Prometheus.
apiVersion: v1
kind: Service
metadata:
  name: {{ include "wits.name" . }}-replicas
  labels: {{- include "wits.labels" . | nindent 4 }}
    app.kubernetes.io/component: replicas
spec:
  clusterIP: None
  selector: {{- include "wits.selector" . | nindent 4 }}
  ports:
    - {name: grpc, port: 50051, targetPort: grpc}
    - {name: admin, port: 8080, targetPort: admin}
