"""From settings to a film: the data, the fits, the words and the caches. It knows no view and no host."""
