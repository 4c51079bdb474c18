"""Panel runs this file for each visit."""

from boundarylab.app.server import show_page

show_page()
