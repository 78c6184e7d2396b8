"""One module for each section of the page. Its partial in templates/sections/ reads only its view."""
