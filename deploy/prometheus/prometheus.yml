global:
  scrape_interval: 10s
  evaluation_interval: 10s

rule_files: [rules.yml]

scrape_configs:
  # The rules take each job as one deployment.
  - job_name: wits
    static_configs:
      - targets: ["wits-1:8080", "wits-2:8080"]
