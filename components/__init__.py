"""The parts of the pages. They draw a board and turn gestures into commands; they store nothing."""
