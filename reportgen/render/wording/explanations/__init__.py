"""What each figure is called and what it means. A new figure needs one entry here."""
