"""The code that runs inside the sandbox, on the runtime's own Python (3.10 or newer).

It imports nothing else of edgetriage. It shares a process with the snippet, so it only observes:
whatever it says is checked, and every decision is made, outside.
"""
