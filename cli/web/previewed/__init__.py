"""What is brought in from a file, which no offer can declare: an import, and a merge."""
