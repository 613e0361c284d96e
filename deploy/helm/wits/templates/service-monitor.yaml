{{- if .Values.monitoring.serviceMonitor -}}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ include "wits.name" . }}
  labels: {{- include "wits.labels" . | nindent 4 }}
    {{- with .Values.monitoring.labels }}{{ toYaml . | nindent 4 }}{{ end }}
spec:
  selector:
    matchLabels: {{- include "wits.selector" . | nindent 6 }}
      app.kubernetes.io/component: replicas
  endpoints:
    - port: admin
      interval: {{ .Values.monitoring.interval }}
      relabelings:
        # The rules take each job as one deployment.
        - action: replace
          targetLabel: job
          replacement: wits/{{ .Release.Namespace }}/{{ .Release.Name }}
{{- end }}
