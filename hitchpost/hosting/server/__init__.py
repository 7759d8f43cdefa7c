"""The processes of `hitchpost serve`: a supervisor, the web workers, and the background worker."""
