"""Files as labs keep them, each made into the ordinary long table."""
