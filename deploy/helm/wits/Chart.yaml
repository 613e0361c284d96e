apiVersion: v2
name: wits
description: Decides what a game's NPCs say and do
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.25.0-0"
