title: ONNX Runtime
mentions: ['(?i)onnxruntime']
runtime_lines: ['\[[VIWEF]:onnxruntime:']
log_prefixes:
  - match: '(?:[\d-]+ [\d:.]+ )?\[(?P<level>\w):(?P<tag>onnxruntime):[^,\]]*, (?P<file>[\w.]+):(?P<file_line>\d+)[^\]]*\]'
    harmless_levels: [V, I, W]
calls: {}
reruns: false
harmless: ['Missing operator', 'was not assigned to the preferred']
needs:
  model: ['\.onnx\b']
