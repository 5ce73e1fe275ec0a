"""The flat interface over the scene: its canvas, widgets and dialogs."""
