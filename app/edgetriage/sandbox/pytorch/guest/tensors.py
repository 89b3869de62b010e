"""Makes tensors of other shapes, laid out in memory as an example is."""

import math
from collections.abc import Sequence
from typing import Any

import torch


def laid_out_like(example: Any, value: Any) -> Any:
    """The value in the memory format that a program exported with this example expects."""
    if not isinstance(value, torch.Tensor):
        return value
    if value.dim() == 4 and is_channels_last(example):
        return value.detach().contiguous(memory_format=torch.channels_last)
    return value.detach().clone(memory_format=torch.contiguous_format)


def is_channels_last(value: Any) -> bool:
    if not isinstance(value, torch.Tensor) or value.is_contiguous():
        return False
    return bool(value.is_contiguous(memory_format=torch.channels_last))


def resized(example: Any, shape: Sequence[int] | None, dtype: str | None = None) -> Any:
    if not isinstance(example, torch.Tensor):
        return example
    tensor = example.detach()
    if shape is not None and len(shape) == tensor.dim() and tensor.numel():
        for dimension, size in enumerate(shape):
            tensor = tensor.index_select(dimension, torch.arange(size) % tensor.shape[dimension])
    elif shape is not None:
        flat = tensor.flatten() if tensor.numel() else tensor.new_zeros(1)
        count = math.prod(shape)
        tensor = flat.repeat(-(-count // flat.numel()))[:count].reshape(shape)
    tensor = laid_out_like(example, tensor)
    return tensor.to(getattr(torch, dtype)) if dtype else tensor
