"""Loads the product's 8-bit models back into their networks, so that training can go on from them."""

import numpy as np
import onnx
import torch
from onnx.numpy_helper import to_array
from torch import Tensor, nn

from pipeline.reading.model import FOLDER
from training.layers import Block

FILTER_SPREAD = 0.1  # chosen: about the root mean square at which the optimiser's steps and its decay balance


def shipped_layers(name: str) -> dict[str, list[Tensor]]:
    """The weight and bias of each layer, by its module's name. A block's batch norm is folded into them."""
    graph = onnx.load(FOLDER / f"{name}.onnx").graph
    arrays = {tensor.name: to_array(tensor).astype(np.float32) for tensor in graph.initializer}
    for node in graph.node:
        if node.op_type == "DequantizeLinear" and node.input[0] in arrays:  # symmetric, with a scale a channel
            arrays[node.output[0]] = (arrays[node.input[0]].T * arrays[node.input[1]]).T
    layers = {}
    for node in graph.node:
        if node.op_type in ("Conv", "Gemm", "MatMul"):
            module, found = node.name.split("/")[-2], [arrays[source] for source in node.input[1:]]
            found = [found[0].T, arrays[f"{module}.bias"]] if node.op_type == "MatMul" else found
            layers[module] = [torch.tensor(array) for array in found]
    return layers


def load_shipped(model: nn.Module, name: str, examples: Tensor) -> None:
    """Batch norms are set up again from `examples`. Outputs that the shipped model lacks keep their fresh weights."""
    hooks = []
    model.requires_grad_(False)
    for module_name, (weight, *bias) in shipped_layers(name).items():
        module = model.get_submodule(module_name)
        if isinstance(module, Block):
            filters = weight.permute(0, 2, 3, 1).flatten(1)
            gain = (filters.square().mean(1).sqrt() / FILTER_SPREAD).clamp(min=1e-6)
            module.weight.copy_(filters / gain[:, None])

            def unfold_norm(norm: nn.Module, seen: tuple[Tensor], gain: Tensor = gain, bias: Tensor = bias[0]) -> None:
                assert isinstance(norm, nn.BatchNorm2d)
                norm.running_var, norm.running_mean = torch.var_mean(seen[0], (0, 2, 3))
                norm.weight.copy_(gain * (norm.running_var + norm.eps).sqrt())
                norm.bias.copy_(bias + gain * norm.running_mean)

            hooks.append(module.norm.register_forward_pre_hook(unfold_norm))
        else:
            for parameter, values in zip(module.parameters(), [weight, *bias], strict=True):
                parameter[: len(values)] = values
    model.eval()(examples)
    for hook in hooks:
        hook.remove()
    model.requires_grad_().train()
