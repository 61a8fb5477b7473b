def stray_marks(pixels, boxes, lines):
    return []
