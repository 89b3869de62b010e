"""Short reports for tests of the service, one for each thing that the bot can do with one."""


def _report(*lines):
    return "The app fails when I call forward:\n\n```\n" + "\n".join(lines) + "\n```\n"


# It shows that the call is the reporter's, which gives the advice its grounds.
OWN_CALL = "\n```java\nmodule.forward(tokens);\n```\n"


def resized(exported=16, given=48, code=OWN_CALL):
    """Shows static-input-resized."""
    return (
        _report(
            "E ExecuTorch: Attempted to resize a static tensor to a new shape at dimension 0 "
            f"old_size: {exported} new_size: {given}"
        )
        + code
    )


def missing_operator(name="aten::rand.out", code=OWN_CALL):
    """Shows operator-not-registered."""
    return _report(f"E 00:00:00.004 executorch:method.cpp:530] Missing operator: [3] {name}") + code


LIKELY = resized(code="")


BARE_STATUS = _report("java.lang.Exception: Execution of method forward failed with status 0x12")
UNKNOWN_ERROR = _report(
    "Traceback (most recent call last):",
    '  File "export.py", line 9, in <module>',
    "    lower(model)",
    "RuntimeError: the flux table has no entry for this layout",
)
FEATURE_REQUEST = "It would be nice to have a Rust binding. Is that planned?"
