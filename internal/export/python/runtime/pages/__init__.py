"""Page objects: one class for each page of the app."""
