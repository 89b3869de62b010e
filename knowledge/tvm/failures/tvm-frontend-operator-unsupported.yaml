id: tvm-frontend-operator-unsupported
title: TVM's importer has no converter for an operator
kind: limitation
area: frontend

# A list of work to do quotes the error without suffering it.
patterns:
  - 'operators are not supported (?:for|in) frontend (?P<frontend>\w+):[ ]*[\[{]?(?P<operators>''?[\w:.]*\w''?(?:,[ ]?''?[\w:.]*\w''?)*)'
  - 'operators are not supported in frontend (?P<frontend>MXNet): (?P<operators>\w+): \d+ occurrence'
  - 'following operators are not implemented: (?:set\()?[\[{](?P<operators>u?''[\w:.]+''(?:, u?''[\w:.]+'')*)'
  - 'Unsupported function types \[(?P<operators>''[\w:.]+''(?:, ''[\w:.]+'')*)'
  - 'Operator [`"'']?(?P<operators>[\w:.]+)[`"'']? is not (?:supported|implemented) (?:in|for) (?:frontend|framework) (?P<frontend>\w+)'
  - match: 'Unsupported (?:function (?:type|target)|module type):? (?:<class ''(?:\w+\.)*|<built-in (?:function|method) |<function )?(?P<operators>[\w:.]*\w)'
    with: &importer ['(?i:nnvm|tvm)|\brela[xy]\b|AssertionError: Unsupported|\bfrom_(?:onnx|mxnet|keras|tensorflow|tflite|darknet|fx)\b']
  - match: '(?:NotImplementedError|OpNotImplemented): (?:Operator:? |Keras layer |Darknet layer type )(?P<operators>[\w:.]+) (?:is )?not (?:implemented|supported)'
    with: *importer
  - 'AssertionError: Unsupported operation (?P<operators>stablehlo\.\w+)'
  - match: 'OpNotImplemented: (?:TF[Ll]ite quantized )(?P<operators>\w+) operator is not supported'
    facts: {frontend: TFLite}
  - 'following operators are not (?:supported (?:for|in) frontend|implemented)|Unsupported function types'
  - match: 'NotImplementedError: Custom operators are currently not supported'
    with: *importer
  - '(?i)\b(?:operator|op) `?(?P<operators>[\w:.]*\w)`? is(?: not|n''t) (?:supported|implemented) (?:in|by) (?:the )?(?:\w+ )?(?:\w+ )?(?:frontend|importer)'
  - '(?i)\b(?:frontend|importer) (?:does(?: not|n''t) support|has no converter for) (?:the )?`?(?P<operators>[\w:.]*\w)`? (?:operator|op)\b'
  # A traceback that was cut before its last line.
  - 'line \d+, in (?:report_missing_conversion|check_unsupported_ops|_check_for_unsupported_ops|_check_unsupported_func_type) (?:raise|assert)'

details:
  - '(?P<importer>relax|relay|nnvm)[./\\]frontend'

derive:
  names: (operators or "") | replace("u'", "") | replace("'", "")

basis:
  # For a standard operator, the report is mostly a request for the converter, and the steps are stopgaps.
  certain: names == "ATen"

cause: |
  TVM's {% if frontend %}{{ frontend }} {% endif %}importer has no converter for {% if names %}{{ names }}{% else %}an operator of this model{% endif %}.

steps:
  - when: names == "ATen"
    do: Export without `ONNX_ATEN_FALLBACK`, or import the PyTorch model directly. `ATen` is PyTorch's fallback, not a standard ONNX operator.
    last: true
  - when: names is matching "\\.(default|Tensor|Scalar|int|dim)" and report.version is not since "0.23.dev0"
    tried: ['run_decompositions\(']
    do: Call `run_decompositions()` on the exported program before you import it, which may turn the operator into simpler ones.
  - when: frontend == "ONNX"
    do: Export with another opset, or fold constants first with a graph simplifier, which may remove the operator.
  - when: frontend in ["TensorFlow", "TFLite"]
    do: Import only the inference graph, without input pipelines and post-processing.
  - do: Try the newest TVM{% if importer == "relay" %} that has Relay (0.19){% endif %}, since converters are added in every release, or write that part of the model with other operators.
  - when: frontend not in ["ONNX", "TensorFlow", "TFLite", "MXNet"]
    do: Add a converter. `from_pytorch`, `from_fx` and, from 0.23 on, `from_exported_program` take one as `custom_convert_map`.
    folded: true

sources:
  - https://github.com/apache/tvm/blob/v0.19.0/python/tvm/relay/frontend/pytorch.py
  - https://github.com/apache/tvm/blob/v0.26.0/python/tvm/relax/frontend/onnx/onnx_frontend.py
  - https://github.com/apache/tvm/blob/v0.26.0/python/tvm/relax/frontend/torch/base_fx_graph_translator.py

examples:
  match:
    - text: "tvm.error.OpNotImplemented: The following operators are not supported for frontend ONNX: GridSample, Col2Im"
      says: ["GridSample, Col2Im"]
      basis: likely
    - text: "NotImplementedError: The following operators are not implemented: ['aten::im2col', 'prim::DictConstruct']"
      says: ["aten::im2col, prim::DictConstruct"]
    - text: "NotImplementedError: The following operators are not implemented: set([u'FIFOQueueV2'])"
      facts: {names: FIFOQueueV2}
    - text: "AssertionError: Unsupported function types ['erfinv.default']"
      says: [erfinv.default, run_decompositions]
    - text: "AssertionError: Unsupported module type <class 'torch.nn.modules.rnn.GRU'>"
      facts: {names: GRU}
    - "tvm.error.OpNotImplemented: Operator _contrib_ROIAlign is not supported in frontend MXNet."
    - "nnvm.frontend.from_onnx(model)\nNotImplementedError: Operator Gather not implemented."
    - text: "The Relax ONNX importer has no converter for the `DFT` operator"
      facts: {names: DFT}
    - "  File \"tvm/relay/frontend/pytorch.py\", line 4000, in report_missing_conversion\n    raise NotImplementedError(msg)"
    - "tvm.error.OpNotImplemented: One or more operators are not supported in frontend MXNet:\n_contrib_box_nms: 1 occurrence(s)"
    - "AssertionError: Unsupported operation stablehlo.sort"
    - "tvm.error.OpNotImplemented: TFlite quantized POW operator is not supported yet."
    - "relay.frontend.from_tflite(model)\nNotImplementedError: Custom operators are currently not supported"
    - text: "tvm.error.OpNotImplemented: The following operators are not supported for frontend ONNX: ATen"
      says: [ONNX_ATEN_FALLBACK]
      basis: certain
    - text: "mod = from_exported_program(program.run_decompositions())\nAssertionError: Unsupported function types ['erfinv.default']"
      never: [simpler ones]
  no_match:
    - "tvm.error.OpAttributeInvalid: Value SAME_LOWER in attribute auto_pad is invalid."
    - '    assert not missing, f"Unsupported function type {func_name}"'
    - "[Tracking Issue] Converters\nEach gives `Unsupported function types` today."
