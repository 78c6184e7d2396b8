"""Altair charts, compiled to inline SVG."""
