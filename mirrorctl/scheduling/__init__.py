"""The queue. Between events nothing runs: a waiting repository is a file, and one timer stands for all."""
