"""What is done to a store as a whole: upgrading it, and making it what a backup says."""
