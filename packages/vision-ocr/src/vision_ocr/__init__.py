"""Local OCR and object detection, so that a text-only model can read screenshots and photos."""
