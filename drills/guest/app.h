// Shared by the drills' C++ programs. Their model is relu(x), for four floats.
#pragma once

#include <executorch/extension/module/module.h>
#include <executorch/extension/tensor/tensor.h>

#include <executorch/runtime/platform/runtime.h>

#include <vector>

using namespace executorch::extension;
using namespace executorch::runtime;

// The exit status: 0 if the model ran and gave the right values.
inline int run(Module& module, TensorPtr input = make_tensor_ptr({4}, {-1.f, 2.f, -3.f, 4.f})) {
  auto outputs = module.forward(input);
  if (!outputs.ok()) {
    return 1;
  }
  auto values = outputs->at(0).toTensor().const_data_ptr<float>();
  return std::vector<float>(values, values + 4) == std::vector<float>{0, 2, 0, 4} ? 0 : 2;
}
