"""Decides what to do about one issue. Nothing here runs SQL or speaks to GitHub.

The service, the Action and back-fill each load `IssueFacts` and an `IssueState`, call
`apply_commands` and `decide`, and then make the writes and save the state if they can.
"""
