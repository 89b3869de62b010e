"""Reads what a release declares: its status codes, and the operators that it has kernels for."""

import re

import yaml

from edgetriage.knowledge.releases.build.recipe import Kernels


def enum_values(code: str, name: str) -> dict[int, str]:
    """The members of a C++ enum that are given a number."""
    body = re.search(rf"enum\s+(?:class\s+)?{re.escape(name)}\b[^{{;]*\{{([^}}]*)", code)
    members = re.findall(r"(\w+)\s*=\s*(0[xX][0-9a-fA-F]+|\d+)", body[1]) if body else []
    return {int(number, 16 if "x" in number.lower() else 10): member for member, number in members}


def operators_in_yaml(text: str, kernels: Kernels) -> list[str]:
    """The entries of a kernel YAML that name a kernel. Any other YAML has none."""
    if "kernel_name" not in text and "dispatch" not in text:
        return []
    try:
        entries = yaml.load(text, yaml.CSafeLoader)
    except yaml.YAMLError:
        return []
    names = [
        str(entry.get("op") or entry.get("func") or "").partition("(")[0].strip()
        for entry in (entries if isinstance(entries, list) else [])
        if isinstance(entry, dict) and ("kernels" in entry or "dispatch" in entry)
    ]
    return [_qualified(name, kernels) for name in names if name]


def operators_in_code(code: str, kernels: Kernels) -> list[str]:
    return [
        _qualified("::".join(found.groups()), kernels)
        for registration in kernels.registrations
        for found in registration.finditer(code)
    ]


def _qualified(name: str, kernels: Kernels) -> str:
    return name if "::" in name else f"{kernels.default_namespace}::{name}"
