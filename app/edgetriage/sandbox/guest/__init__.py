"""The code that runs inside the sandbox for any project, on the runtime's Python (3.10 or newer).

A guest imports nothing of edgetriage but other `guest` packages. It shares a process with the
snippet, so it only observes: whatever it says is checked, and every decision is made, outside.
"""
