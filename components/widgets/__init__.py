"""What any page is drawn with."""
