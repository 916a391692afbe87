"""Worksheets as PDF. `pages` and `figures` load ReportLab and Pillow, so import them only when needed."""
