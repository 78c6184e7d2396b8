"""Evaluation in; HTML, Markdown, JSON or terminal text out. Renderers compute no metric."""
