"""Write a source back in its own format, with other values and all else as it was."""
