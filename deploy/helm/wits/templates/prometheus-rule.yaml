{{- if .Values.monitoring.rules -}}
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ include "wits.name" . }}
  labels: {{- include "wits.labels" . | nindent 4 }}
    {{- with .Values.monitoring.labels }}{{ toYaml . | nindent 4 }}{{ end }}
spec:
  {{- $rules := fromYaml .Values.monitoring.rules }}
  groups: {{- required "monitoring.rules is not a rule file; use --set-file" $rules.groups | toYaml | nindent 4 }}
{{- end }}
