# Tests that are yet to be sorted into their folders' lists.
