{{- if .Values.autoscaling.enabled -}}
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: {{ include "wits.name" . }}
  labels: {{- include "wits.labels" . | nindent 4 }}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: {{ include "wits.name" . }}}
  minReplicas: {{ .Values.replicas }}
  maxReplicas: {{ .Values.autoscaling.maxReplicas }}
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: {{ .Values.autoscaling.targetCpu }}}
    {{- with .Values.autoscaling.targetSessions }}
    - type: Pods
      pods:
        metric: {name: wits_sessions}
        target: {type: AverageValue, averageValue: {{ quote . }}}
    {{- end }}
  behavior:
    # Removing a replica moves its matches, so remove them one at a time.
    scaleDown:
      policies:
        - {type: Pods, value: 1, periodSeconds: 60}
{{- end }}
