"""The templates, styles, script and translations, installed as `reportgen_templates`."""
