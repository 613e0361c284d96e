apiVersion: v2
name: wits
description: Decides what a game's NPCs say and do
type: application
version: 0.2.0
appVersion: 0.2.0
kubeVersion: ">=1.25.0-0"
