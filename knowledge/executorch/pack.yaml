title: ExecuTorch
reruns: executorch
repository: https://github.com/pytorch/executorch
docs: ['docs/source/*.md', 'docs/source/*.rst', 'backends/*/README.md', 'examples/*/README.md', 'extension/*/README.md']

mentions:
  - '(?i)executorch|\.pte\b|\bETLOG\b|\bexir\b|to_edge|\[(?:method|program|tensor_impl|operator_registry)\.cpp:'

requests:
  - '(?im)^(?:#+[ ]*)?(?:\S+[ ])?The feature, motivation and pitch[ ]*$'
  - '(?im)^(?:#+[ ]*)?(?:🚀[ ]*)?(?:\[(?:feature(?:[ ]request)?|feat|rfc|proposal|enhancement|fr)\]|(?:feature[ ]request|rfc|proposal)(?:[ ]*[:-]|[ ]*$)|feat(?:ure)?:)'
  - '(?im)^[^\w\n]*(?:tracking|tracker|umbrella|roadmap)[\]:]'

discussions:
  - '(?im)^[^\w\n]*(?:rfc\b|tracking[ ]issue)'

# What an expert's bug report has, and a plea for help does not.
analyses:
  # A section that gives the cause or the repair.
  - '(?im)^(?:#+[ ]*)?(?:(?:root[ -])?cause(?:[ ]analysis)?|analysis|(?:(?:proposed|suggested|possible|candidate|the)[ ])?(?:patch|fix))(?:[ ]*$|:)|^root[ ]cause\b'
  # An offer of a patch, a search through the history, or what the code should do instead.
  - '(?i)\b(?:an?|my|our) (?:\w+ )?(?:patch|PR|pull request)\b|\bbisect|\bwe should\b|\bshould (?:\w+ )?(?:use|take|apply|check|handle|skip|reject|call|link|declare|be `)'
  # The project's source: as a diff, by a link, by its path in a sentence, or by a function's name.
  - '(?m)^(?:diff --git|---|\+\+\+) [ab]/(?:backends|exir|kernels|runtime|extension|devtools|examples|tools|codegen)/'
  - 'github\.com/pytorch/executorch/(?:blob/\S+\.(?:py|cpp|h|mm|cmake|txt|sh|java|yaml)#L\d|pull/\d)'
  - '`(?:executorch/)?(?:backends|exir|kernels|runtime|extension|devtools|codegen)/[\w/]+\.(?:py|cpp|h|mm|glsl|yaml)[`:]'
  - '(?m)(?:^|[a-z][ ])(?:backends|exir|kernels|runtime|extension|devtools|codegen)/[\w/]+\.(?:py|cpp|h|mm|glsl|yaml),?[ ][a-z]+[ ]'
  - '\b\w+\.(?:cpp|h|mm|py)::\w+'
  # The project's own examples, tests and CI.
  - '(?i)\b(?:unmodified|untouched|stock) (?:\S+ ){0,2}(?:example|demo|test|tutorial)|\b(?:red|broken|flaky) on (?:main|trunk)\b|(?m:^\W*(?:CI|flaky)[\]:]|^CI\b)'
  # The project's own list of dependencies.
  - '(?i)\b(?:does(?: not|n''t)|fails to) (?:declare|list|depend on)\b|\bundeclared dependenc'
  - 'hud\.pytorch\.org|github\.com/pytorch/executorch/actions/|\.ci/scripts/|\[ +(?:RUN|FAILED) +\]|\bbuck2? test\b|(?m:^[^\w\n]*(?:DISABLED|UNSTABLE) )'

# The first way that matches wins. The reporter's code counts only where it is pasted as code.
owners:
  export:
    - {value: project, match: 'python3? (?:-m |\S*/)?(?:executorch[./])?(?:examples|extension[./]llm|backends)[./]|\bexport_ll(?:ama|m)(?:\.py)? |\baot_(?:arm_)?compiler\b|oss_scripts/|examples/arm/run\.sh'}
    - {value: library, match: 'optimum-cli|ExecuTorchModelFor|\byolo export\b|format=.executorch'}
    - {value: reporter, match: '\b(?:export(?:_for_training)?|capture_pre_autograd_graph|to_edge\w*|to_executorch|to_backend|prepare_pt2e)\('}
  call:
    - {value: reporter, match: '(?:\w|\))(?:\.|->|\?\.|!!\.)(?:forward|execute|run_method|load_method|load_program|set_inputs?|generate)\((?:[^N]|$)[^:\n]*(?:\n|$)|Module\.load\((?:[^M]|$)|\bModule \w+[({]|Module\(filePath|_load_for_executorch\w*\(|Tensor\.fromBlob\(|\bfrom_blob\(|make_tensor_ptr'}
    - {value: project, match: 'com\.example\.executorch(?:llama)?demo|org\.pytorch\.(?:minibench|executorchexamples)'}
    - {value: library, match: '(?i)react[- ]native[- ]executorch|executorch_flutter|ExecuTorchModelFor'}
    # A Java frame that calls into ExecuTorch from another package.
    - {value: reporter, match: 'at org\.pytorch\.executorch\.[\w.$<>]+\(.*\n.*\bat (?:com|io|net|dev|ai|app)\.'}
    - {value: project, match: 'executor_runner|\b(?:llama|llava)_main\b|\bqnn_\w+_runner\b|\bexamples/models/\S+[:/]\w*(?:main|runner)\b|(?i:llama ?demo|demo[- ]app|example runner)|\betLLM\b'}
  build:
    - {value: reporter, match: '\b(?:target_link_libraries|add_executable|add_subdirectory|find_package)\(|\bimplementation[ (]+(?:files\(|["'']org\.pytorch)|(?m:^(?:\$ )?(?:g|clang)\+\+ |^\w*(?:LIBS|LDFLAGS)[ ]*[+:]?=.*-lexecutorch)'}
    - {value: project, match: 'install_(?:executorch|requirements)\.|cmake-out|--preset\b|\bbuck2? (?:build|run)\b|\bexamples/\S+\.sh\b|scripts/build\w*\.sh'}
  project_frames:
    - '(?:^|^\./|executorch[^/]*/)(?:examples|extension/llm|extension/export_util|\.ci|codegen|tools|scripts|build)/'
    - '(?:^|^\./|executorch[^/]*/)(?:backends|exir|kernels|runtime|extension|devtools)/(?:.*/)?tests?/'
    - '(?:^|/)(?:install_executorch|install_requirements)\.py$|executorch/setup\.py$'
  tool_frames:
    - '(?:^|/)(?:torch|torchao|torchgen|functorch|coremltools|sympy|numpy|ethosu|tosa\w*|serializer)/'
    - '(?:^|^\./|executorch[^/]*/)(?:exir|backends|runtime|extension|devtools|kernels|sdk)/'

# Failures with no error line, as the opening post words them.
symptoms:
  wrong-output:
    - '(?i)\b(?:wrong|incorrect|garbage|garbled|gibberish|nonsens\w+|mismatch\w*|inconsistent|all[- ]zeros?|NaN) (?:\w+ ){0,2}(?:outputs?|results?|values|numbers|predictions?|logits|text|tokens|answers?)\b|\b(?:outputs?|results?|predictions?|logits) (?:\S+ ){0,6}(?:differs?|disagree|mismatch|(?:do|does)(?: not|n''t) match|(?:is|are) (?:\w+ )?(?:wrong|incorrect|different|garbage|gibberish|NaN|all zeros?))\b'
    - '(?i)\b(?:gives|produces|generates|prints|returns|outputs) (?:only )?(?:nonsense|garbage|gibberish|NaNs?)\b|\baccuracy (?:\w+ )?(?:drop|loss|degrad|collaps)\w*|\b(?:poor|bad|low) accuracy|\boutputs? (?:all|only) (?:NaNs?|zeros?)\b|\bdifferent (?:outputs?|results?) (?:than|from|between|on)\b'
    - '(?i)\balways (?:\w+ ){0,2}the same (?:class|label|output|result|prediction)|\bsame (?:class|label|output|result|prediction) for (?:every|all|any)\b'
    - 'Tensor-likes are not close'
  rambling:
    - '(?i)\brambl\w+|\b(?:never|does(?: not|n''t)|won''t) (?:stops?|ends?) (?:\w+ )?(?:generat|talk|repeat|at|until)|\b(?:generation|output|model|it) (?:\w+ ){0,2}never (?:stops|ends)|\b(?:keeps? (?:on )?(?:repeating|generating)|repeats (?:itself|the (?:same|prompt|question)|until|forever)|repetitive)\b|\b(?:ignores|does(?: not|n''t) answer) (?:the|my) (?:question|prompt|instruction)'
  slow:
    - '(?i)\b(?:(?:inference|execution|generation|forward|model|module|pte|backend|kernel|runtime|runner|app|prefill|decod\w+|it|they)\W+(?:\S+ ){0,4}(?:is|are|was)|runs?|running|very|too|much|extremely|\d+[ ]?(?:x|times)) slow(?:er|ly)?\b|\bslower than\b|\bslow (?:inference|execution|generation|performance)|\b(?:poor|bad|low) (?:inference )?(?:performance|speed)|\b(?:inference|forward) takes (?:\w+ )?\d+[ ]?(?:s|seconds|minutes)\b'
  large-program:
    - '(?i)\bpte\b(?: \S+){0,4} (?:(?:is|are|gets?|got|becomes?) )?(?:\w+ )?(?:huge|bigger|larger|(?:too|as) (?:big|large)|same size|not smaller)\b|\b(?:huge|large|oversized) \.?pte\b'
  crash:
    - '(?i)\b(?:app|application|process|runner|demo) (?:\w+ )?(?:crash(?:es|ed|ing)?|quits|closes|dies)\b|\bcrash(?:es)? (?:when|on|at|while|after|during)\b'
# What a runner prints after a run that worked.
successes:
  - 'PyTorchObserver|Model executed successfully|Prompt Tokens:[ ]*\d'
runtime_lines:
  - '\b(?:executorch|tokenizers):[\w.+-]+:\d+'
  - '\[[\w.+-]+\.(?:cpp|h|mm|cu):\d+\]'
  - '[VDIWEFA](?:/|[ ])(?:ExecuTorch|ETLOG)[ ]*[(:]'
  - '\d[ ]+(?:ExecuTorch|ETLOG)[ ][ ]'
  - '\[Qnn[ ]ExecuTorch\]'

# Its messages were ExecuTorch's own up to 0.6.
library_tags: [tokenizers]

log_prefixes:
  # E 00:00:00.1 executorch:method.cpp:12]
  - match: '(?P<level>[VDIWEFA])[ ](?:\d\d:\d\d:\d\d(?:[.,]\d+)?[ ])?(?P<tag>\w+):(?:\S*[/\\])?(?P<file>[\w.+-]+\.(?:cpp|cc|cu|c|hpp|h|mm|m|py)):(?P<file_line>\d{1,6})(?:[ ]\S+)?\]'
  # E [executorch:method.cpp:12 execute()], as the runners for microcontrollers print it
  - match: '(?P<level>[DIEF])[ ]\[(?:(?P<tag>executorch|ET):)?(?:\S*[/\\])?(?P<file>[\w.+-]+\.(?:cpp|cc|c|h)):(?P<file_line>\d{1,6})(?:[ ]\S+)?\]'
  # [method.cpp:12], [executorch:method.cpp:12] and [INFO 2026-03-04 10:11:12,130 builder.py:12]
  - match: '\[(?:(?P<level>DEBUG|INFO|WARN(?:ING)?|ERROR|FATAL|CRITICAL)[ ](?:(?:\d{4}-)?\d\d-\d\d[ T]+)?\d\d:\d\d:\d\d(?:[.,]\d+)?(?:[ ]?[+-]\d{4})?[ ]|(?P<tag>\w+):)?(?:\S*[/\\])?(?P<file>[\w.+-]+\.(?:cpp|cc|cu|c|hpp|h|mm|m|py)):(?P<file_line>\d{1,6})(?:[ ]\S+)?\]'
  # [ERROR] [Qnn ExecuTorch]:
  - match: '\[(?P<level>DEBUG|INFO|WARN(?:ING)?|ERROR|FATAL|CRITICAL)\]:?[ ]+\[(?P<tag>[\w ]+)\]:'

error_lines:
  # Vulkan. PyTorch starts a C++ stack trace with the same words, but gives no message there.
  - 'Exception raised from \S+ at \S+:\d+: '
  - '(?m)^\(.*\) is false! |Validation Error: \[ ?VUID'
  # The Ethos-U driver, Arm's runner and the Corstone simulator.
  - '(?m)^[EF]: \w|^\[critical\]|^Hard fault\b'
  - 'QnnDsp[ ]<E>'

generic_errors:
  # These pass on a status code, and name neither an operator nor a check.
  - '^[^:]*(?:: [^:]*){0,3}\b(?:status|error|instruction <n>|input <n>|index <n>|backend \w+):? (?:code )?(?:0x\w+|\d+)\W*$'
  - '\[Execu[Tt]orch Error 0x\w+\] [\w ]+: (?:Execution failed|Failed to (?:load|execute))'
  - 'assert failed \([\w.>-]+(?:\(\))?(?: == (?:Error::)?Ok)?\):? (?:[\w ]+ (?:status |@ <path>: )?0x\w+)?$'
  - 'org\.pytorch\.executorch\.error"? (?:Code=|error )'
  - "instructions don't have corresponding operator registered"

calls:
  export: ['\b(?:export(?:_for_training)?|capture_pre_autograd_graph)\(']
  run: ['\.forward\(']
  ignore: ['(?:onnx\.|def[ ]|-)\w+\(']
  input: ['(?:EValue\.)?from\(']

needs:
  export: ['(?m)^[ >]*(?:import[ ]\w|from[ ][\w.]+[ ]import[ ]|python3?[ ]\S)|\bexport\w*\(']

harmless:
  - 'InternalConsistency verification requested but not available'
  - 'Failed to open midr file|CPU info and manual query on|Reading file /sys/'
  - 'Overriding output data pointer|Cannot set_output_data_ptr\(\)'
  - 'Output \d+ is memory planned'
  - 'Could not initialize NNPACK'
  - 'QnnContextCustomProtocol expected magic number|expected magic number: 0x5678abcd'
  - "PrepareLib isn't loaded"
  - 'Cache Miss'
  # A runner tries each kind of tokenizer in turn.
  - 'Error parsing json file: .*parse error at line 1, column 1'
  - 'Failed to load .*torchao[/\\]_C'
  - 'Access denied finding property'
  - '\[Ljava\.lang\.String;@'
  # These only continue the message before them.
  - '(?:\]|:|[ ][ ])[ ]*(?:dtype: \d+ \| dim order: \[|arg \d+ with type id|key: \(null\), is_fallback)'
  - '(?m)(?:\d\]|\):|[ ][EI][ ])[ ]+(?:\d+,|\])[ ]*$'

forms:
  bug: ['(?m)^[^\w\n]*Describe the bug[ ]*$']
  feature: ['(?m)^[^\w\n]*The feature, motivation and pitch[ ]*$']
  docs: ['(?m)^[^\w\n]*The doc issue[ ]*$']
  # The feature form's last field, when it holds more than a line or two.
  rfc: ['(?m)^[^\w\n]*RFC \(Optional\) (?s:.){300}']

# Lines that name parts of the project whatever the issue is about.
incidental:
  - '^\[(?:pip3?|conda)\]|^Is XNNPACK available|^(?:Requirement already|Collecting|Submodule|Cloning)|\bsubmodule path\b|Filename too long'
  - '^-- |^\[ ?\d+(?:%|/\d+)\] (?:Buil|Linking|Generating)|^(?:copying|creating|adding) '
  - 'EXECUTORCH_BUILD_(?:XNNPACK|EXTENSION|KERNELS|DEVTOOLS)|--pybind\b'

# A vendor's backend weighs most, as its team takes whatever happens with it. XNNPACK is the default
# backend, and nearly every report passes through the last areas, so they weigh less.
areas:
  qualcomm:
    labels: ['module: qnn', 'partner: qualcomm']
    weight: 2.2
    paths: [backends/qualcomm, examples/qualcomm]
    names: ['\bQnn\w*|\bQNN_\w+|--qnn\b|\w+_qnn\b|\bqnn_\w+|\blibQnn|\bhtp_compiler|BUILD_QNN=ON']
    words: ['qnn|qualcomm|qcom|qairt|htp|hexagon|qaihub|ai engine direct']
    title_words: ['snapdragon|s[am]8\d{3}p?|qcs\d+']
  arm:
    labels: ['module: arm', 'partner: arm']
    weight: 2.2
    paths: [backends/arm, examples/arm]
    names: ['\b(?:EthosU|TOSA|Tosa|Vgf)\w+|\bArm(?:Partitioner|Backend|Quantizer|Tester|CompileSpec)|aot_arm_compiler|arm_executor_runner']
    words: ['ethos(?:-?u\d*)?|u[568]5|tosa|vgf|vela|corstone|arm (?:backend|delegate|npu)']
    title_words: ['(?-i:Arm)|^\[?arm[\]:]|arm (?:tutorial|example|quantizer|partitioner|tests?)|fvp']
  microcontrollers:
    labels: ['module: microcontrollers']
    weight: 1.8
    paths: [backends/cortex_m, examples/zephyr, examples/arduino, examples/espressif, examples/raspberry_pi/pico2]
    names: ['\bCortexM\w+|\bcortex_m::']
    words: ['cortex[-_ ]?m\d*|cmsis(?:-nn)?|microcontrollers?|mcus?|zephyr|arduino|esp32\w*|stm32\w*|bare[- ]?metal|rtos|pico ?2']
    title_words: [embedded]
  coreml:
    labels: ['module: coreml', 'partner: apple']
    weight: 2.2
    paths: [backends/apple/coreml, examples/apple/coreml]
    names: ['\bCoreML[A-Z]\w+|--coreml\b|\bETCoreML|coremltools[/.]\w']
    words: ['core ?ml|coremltools|neural engine']
    title_words: [ane]
  mps:
    labels: ['module: mps', 'partner: apple']
    weight: 2.2
    paths: [backends/apple/mps, examples/apple/mps]
    names: ['\bMPS[A-Z][a-z]\w+|--mps\b']
    words: ['mps|metal performance shaders']
  metal:
    labels: ['module: metal']
    weight: 2
    paths: [backends/apple/metal]
    names: ['\bMetal(?:Partitioner|Backend)']
    words: ['metal (?:backend|delegate)']
    title_words: ['^\[?metal']
  mlx:
    labels: ['module: mlx']
    weight: 2
    paths: [backends/mlx]
    names: ['\bMLX(?:Partitioner|Backend)']
    words: [mlx]
  vulkan:
    labels: ['module: vulkan']
    weight: 2.2
    paths: [backends/vulkan, examples/vulkan]
    names: ['\bVulkan[A-Z]\w+|--vulkan\b|\bvkcompute\b|\bShaderInfo\b|\bVK_ERROR_\w+']
    words: ['vulkan|et-vk|glslc|swiftshader|moltenvk']
  cuda:
    labels: ['module: cuda']
    weight: 1.6
    paths: [backends/cuda, backends/aoti, examples/cuda]
    names: ['\bCuda(?:Partitioner|Backend)']
    words: ['(?:cuda|aoti) (?:backend|delegate)']
    title_words: ['cuda|aoti']
  mediatek:
    labels: ['partner: mediatek']
    weight: 2.2
    paths: [backends/mediatek, examples/mediatek]
    names: ['\bNeuropilot\w+|\bNeuronBackend|\bmtk_\w+|\blibneuron']
    words: ['mediatek|mtk|neuropilot']
    title_words: [dimensity]
  cadence:
    labels: ['module: cadence', 'partner: cadence']
    weight: 2.2
    paths: [backends/cadence, examples/cadence]
    names: ['\bCadence[A-Z]\w+|\bcadence(?:::|_)\w+']
    words: ['cadence|xtensa|hifi ?\d?|tensilica']
  nxp:
    labels: ['module: nxp']
    weight: 2.2
    paths: [backends/nxp, examples/nxp]
    names: ['\bNeutron[A-Z]\w+']
    words: ['nxp|neutron|eiq']
  openvino:
    labels: ['module: openvino']
    weight: 2.2
    paths: [backends/openvino, examples/openvino]
    names: ['\bOpen(?:vino|VINO)[A-Z]\w+']
    words: ['openvino|nncf']
  samsung:
    labels: ['module: samsung']
    weight: 2.2
    paths: [backends/samsung, examples/samsung]
    names: ['\bEnn(?:Partitioner|Backend|Quantizer)']
    words: ['(?:samsung|exynos|enn) (?:backend|delegate|npu)|ai litecore']
    title_words: ['exynos|^\[?samsung[\]:]']
  xnnpack:
    labels: ['module: xnnpack']
    weight: 1.1
    paths: [backends/xnnpack, examples/xnnpack]
    names: ['\b(?:Xnnpack|XNNPACK|XNN)[A-Z][a-z]\w+|\bxnn_(?:status|define|create|executor)\w+']
    words: ['xnn(?:pack)?|kleidi(?:ai)?']
  android:
    labels: ['module: android']
    weight: 1.3
    paths: [extension/android, examples/demo-apps/android]
    names: ['org\.pytorch[.:]executorch[.:-](?:[A-Z]|ext|android)|libexecutorch\w*_jni|build_android_\w+|\bgradlew\b|\bfbjni\b']
    words: ['android|aar|jni|gradle|maven|kotlin|java']
    title_words: ['apk|ndk|llamademo|llmmodule|llamamodule|javadoc']
  ios:
    labels: ['module: ios']
    weight: 1.3
    paths: [extension/apple, extension/llm/apple, examples/demo-apps/apple_ios]
    names: ['\.xc(?:framework|odeproj)\b|build_apple_frameworks|\bxcodebuild\b|\bimport ExecuTorch|Package\.swift']
    words: ['ios|ipados|iphone|ipad|xcode|swift(?:pm)?|objective-?c|objc|cocoapods|xcframeworks?']
    title_words: ['spm|apple frameworks?|watchos|visionos|catalyst']
  webassembly:
    labels: ['module: webassembly']
    weight: 1.4
    paths: [extension/wasm, examples/wasm]
    words: ['wasm|webassembly|emscripten']
  training:
    labels: ['module: training']
    weight: 1.3
    paths: [extension/training, examples/llm_pte_finetuning]
    names: ['\bTrainingModule\b|_export_forward_backward']
    words: ['on-device (?:training|fine-?tuning|learning)']
    title_words: ['training|fine-?tun(?:e|ing)|backward (?:pass|graph)|sgd|adamw?|gradients?']
  devtools:
    labels: ['module: devtools']
    weight: 1.3
    paths: [executorch/devtools, executorch/sdk, examples/devtools, examples/sdk]
    names: ['\bETDumpGen\b|generate_etrecord|\bInspector\(|\bBundledProgram\b']
    words: ['et_?dump|et_?record|devtools?|inspector|bundled ?(?:program|io)|event ?tracer']
    title_words: ['profil(?:e|er|ing)|developer tools|debug handles?|visuali[sz]\w+|numeric(?:al)? debug\w*']
  benchmark:
    labels: ['module: benchmark']
    weight: 2
    paths: [extension/benchmark]
    words: ['benchmark(?:ing)? (?:infra\w*|apps?|dashboard|jobs?|workflows?)|minibench|device farm|(?:android|apple)-perf']
    title_words: ['benchmark(?:s|ing)?|benchinfra']
  ci:
    labels: ['module: ci']
    weight: 1.2
    paths: [github/workflows, ci/scripts, ci/docker]
    words: ['(?:ci|trunk|pull|periodic) (?:jobs?|workflows?)|hud\.pytorch\.org']
    title_words: ['ci|flaky|^disabled|^unstable|github actions|lint(?:er|runner)?|unittests?']
  documentation:
    labels: ['module: doc']
    weight: 1.3
    paths: [docs/source]
    types: [docs]
  llm:
    labels: ['module: llm']
    weight: 0.75
    paths: [extension/llm, examples/models/llama, examples/models/llama2, examples/models/llava]
    names: ['\bexport_ll(?:ama|m)\w*|\bllama_main\b|\b(?:Text)?LLM(?:Runner|EdgeManager)|sdpa_with_kv_cache|\btokenizers:']
    words: ['llms?|llama[\d.]*|llava|qwen[\d.]*|gemma\w*|phi-?\d|smollm\d?|mistral|deepseek|tokeni[sz]ers?|kv[-_ ]?cache']
    title_words: ['prefill|sampler|lora|multimodal|sdpa']
  # These programs exist only under examples/, whichever platform they are for.
  demo-programs:
    labels: ['module: examples']
    weight: 1.5
    paths: [examples/llm_manual, examples/demo-apps]
    words: ['nanogpt|demo-apps|executorchdemo']
  examples:
    labels: ['module: examples']
    weight: 0.7
    paths: [examples/portable, examples/models]
    words: ['demo apps?']
    title_words: ['examples?|demos?']
  quantization:
    labels: ['module: quantization']
    weight: 0.7
    names: ['\b(?:prepare|convert)(?:_qat)?_pt2e\b|\bquantize_\(']
    words: ['quanti[sz](?:ation|er|ing)|pt2e|torchao']
    title_words: ['quanti[sz]ed?|qat|ptq']
  build:
    labels: ['module: build/install']
    weight: 0.85
    paths: [tools/cmake]
    names: ['\binstall_(?:requirements|executorch)\b|\bbuck2\b|\bCMake Error\b|\bsetup\.py\b']
    words: ['cmake(?:lists)?|buck2?|pip install|wheels?|pypi|submodules?']
    title_words: ['(?:re|un)?install\w*|build(?:s|ing)?|(?:cross[- ]?)compil\w+|link(?:er|ing)|pip|conda|setup|msvc|gcc|clang|presets?|dependenc(?:y|ies)|flatcc?|undefined (?:reference|symbol)s?|no module named']
    error_kinds: [build]
    failure_areas: [build, install]
  kernels:
    labels: ['module: kernels']
    weight: 0.8
    paths: [kernels/portable, kernels/optimized, kernels/quantized, kernels/prim_ops, executorch/codegen, examples/selective_build]
    names: ['\bop_\w+\.cpp|\bMissing operator\b|\bKernelCall failed|functions\.yaml|\bFACTO\b|Unhandled dtype']
    words: ['(?:portable|optimized|quantized|custom) (?:kernels?|ops?|operators?)|selective build|kernel (?:library|registration)']
    title_words: ['kernels?|operators?|ops?|codegen|aten(?:::|\.)\w+|\w+\.\w*out|\w+\.default|out variants?']
  exir:
    labels: ['module: exir']
    weight: 0.7
    paths: [exir/passes, exir/emit, exir/program, exir/verification, exir/serde, exir/_serialize, exir/dialects, exir/backend, exir/memory_planning, exir/pass_base, exir/tensor, torch/export, torch/_export, torch/_dynamo]
    names: ['\bSpecViolationError\b|\bMemoryPlanningPass\b|torch\._dynamo\.exc']
    words: ['exir|edge dialect|memory plann(?:ing|er)|emitter|core aten|aten canonical']
    title_words: ['to_edge\w*|to_executorch|to_backend|export(?:s|ed|ing)?|convert(?:ing)?|dynamic shapes?|decompos\w+|dim[-_ ]order|verifier|pass(?:es)?|serializ\w+|mutable buffers?']
    failure_areas: [export]
  extension:
    labels: ['module: extension']
    weight: 0.7
    paths: [extension/module, extension/tensor, extension/data_loader, extension/threadpool, extension/flat_tensor]
    words: ['(?:mmap|file|buffer)?data_?loader|thread_?pool|tensor_?ptr|module (?:api|class|extension)']
    title_words: ['py_?bind(?:ings?|11)?|python bindings?|from_blob']
  runtime:
    labels: ['module: runtime']
    weight: 0.7
    paths: [runtime/executor, runtime/core, runtime/platform, runtime/kernel, runtime/backend]
    names: ['\b(?:method|method_meta|program|tensor_impl|tensor_parser\w*)\.(?:cpp|h)\b|\b(?:Memory|Hierarchical)(?:Allocator|Manager)\b']
    words: ['memory allocator|method_?meta|evalue|platform abstraction']
    title_words: ['runtime|executor_runner|c\+\+|load_method|set_inputs?|allocators?|et_log|pal|thread[- ]safe(?:ty)?']
    failure_areas: [runtime]

statuses:
  - {code: 0x01, name: Internal, meaning: something failed inside the runtime or a delegate}
  - {code: 0x02, name: InvalidState, meaning: the call came at the wrong time}
  - {code: 0x03, name: EndOfMethod, meaning: the method has no steps left}
  - {code: 0x04, name: AlreadyLoaded, meaning: it had been loaded before}
  - {code: 0x10, name: NotSupported, meaning: "the runtime refused an operation, most often resizing a tensor"}
  - {code: 0x11, name: NotImplemented, meaning: this case has no implementation}
  - {code: 0x12, name: InvalidArgument, meaning: "a check failed on an input, a kernel's arguments or the file"}
  - {code: 0x13, name: InvalidType, meaning: a value has the wrong type}
  - {code: 0x14, name: OperatorMissing, meaning: the runtime has no kernel for an operator}
  - {code: 0x15, name: RegistrationExceedingMaxKernels, meaning: the kernel registry is full}
  - {code: 0x16, name: RegistrationAlreadyRegistered, meaning: a kernel was registered twice}
  - {code: 0x20, name: NotFound, meaning: "a backend, or something else that the program names, is absent"}
  - {code: 0x21, name: MemoryAllocationFailed, meaning: an allocator ran out of room}
  - {code: 0x22, name: AccessFailed, meaning: a file could not be opened or read}
  - {code: 0x23, name: InvalidProgram, meaning: the file's contents are not a valid program}
  - {code: 0x24, name: InvalidExternalData, meaning: the separate weights are absent or do not fit the program}
  - {code: 0x25, name: OutOfResources, meaning: a fixed-size resource ran out}
  - {code: 0x30, name: DelegateInvalidCompatibility, meaning: the backend cannot use what was lowered for it}
  - {code: 0x31, name: DelegateMemoryAllocationFailed, meaning: the backend ran out of memory}
  - {code: 0x32, name: DelegateInvalidHandle, meaning: the backend was not set up when it was called}

status_patterns:
  - '(?:[Mm]ethod|[Pp]rogram|[Mm]odel|forward)\b.*(?:failed with (?:status|error)|, error:?) 0x:?(?P<hex>[0-9a-fA-F]{1,2})\b'
  - match: '(?i)(?:fail(?:ed|s|ure|ing)?|returns?|returned|gives|got|get) (?:with )?(?:an? )?(?:status|error)(?: code)?:? `?0x:?(?P<hex>[0-9a-f]{1,2})\b'
    weak: true
  - match: '(?:Failed|failed) (?:to |get )[^,\n]*, error:? 0x:?(?P<hex>[0-9a-fA-F]{1,2})\b'
    weak: true
  - '\[Execu[Tt]orch Error 0x(?P<hex>[0-9a-fA-F]{1,2})\]'
  - '(?:Error setting input \d+|(?:KernelCall|CALL_DELEGATE execute) failed at instruction .*|Failed parsing tensor at index \d+|Init failed for backend \w+|Program loading failed @ \S+|getTensorDataPtr\(\) failed): 0x(?P<hex>[0-9a-fA-F]{1,2})\b'
  - 'org\.pytorch\.executorch\.error"?(?: Code=| error |, code: )(?P<decimal>\d{1,2})\b'
  - '(?:[Mm]odel [Ll]oad|Load|Could not load|Loading of method \w+) (?:failed|failure)(?: with status|:) (?P<decimal>[1-5]\d)\b'
  - '(?i)(?:failed to load (?:the )?(?:method|model|program)|model load(?:ing)? failed)\W+(?:error|status)(?: code)?\W+(?P<decimal>1[6-8]|20|3[2-6]|4[89])\b'
  # Other tools have small error numbers too, so these need the runtime's own API beside them.
  - match: '(?i)\b(?:status|error)(?: code)?(?: is|:| =)? `?0x:?(?P<hex>[0-9a-f]{2})\b'
    with: [&runtime_api '(?i)executorch|\.pte\b|load_method|\bforward\b']
    unless: ['Qnn ExecuTorch|QnnDsp']
    weak: true
  - match: '(?i)(?:load_method|load_forward|\bforward|\bexecute|\.load|\bload(?:ing)? (?:the )?(?:model|method)).*\b(?:error|status)(?: code)?(?: is|:| =)? `?(?P<decimal>1[6-8]|20|3[2-6]|4[89])(?:[^\w.:]|[.:](?:\s|$)|$)'
    with: [*runtime_api]
    unless: [&other_numbers 'Tokenizers? error|Qnn ExecuTorch|QnnDsp|make(?:\[\d+\])?: |WinError']
  - match: '(?i)\berror(?: code)?:? (?P<decimal>[1-5]\d) \((?:Error::)?(?:NotSupported|InvalidArgument|OperatorMissing|NotFound|MemoryAllocationFailed|AccessFailed|InvalidProgram)\)'
  - match: '(?i)(?:returns?|returned|gives(?: me)?|got|get(?:ting)?|fails with|failed with) (?:an? )?`?Error::(?P<name>\w+)'
    with: [*runtime_api]
    unless: [*other_numbers]

environment:
  # Where the runtime comes from, which decides what a reporter can change. What a tool printed
  # comes before what the reporter's words suggest.
  setting:
    - {value: wrapper, match: &react_native '(?i)react[- ]native[- ]executorch|\brnexecutorch|useExecutorchModule'}
    - {value: wrapper, match: &flutter '(?i)executorch_flutter|package:executorch'}
    - {value: android-app, match: 'org\.pytorch\.executorch\.[A-Z]|AndroidRuntime|java\.lang\.\w+(?:Error|Exception)|/data/app/'}
    - {value: ios-app, match: 'org\.pytorch\.executorch\.error|import ExecuTorch\b|\$\(BUILT_PRODUCTS_DIR\)|\bOTHER_LDFLAGS\b'}
    - {value: python, match: 'executorch[/\\]runtime[/\\]__init__|RuntimeError: (?:method->|[Ll]oading method|Failed to (?:load|execute))'}
    - {value: android-app, match: 'EValue\.from\(|Tensor\.fromBlob|\bL(?:lama|lm)Module\b|jniLibs|android_asset|executorch-android|(?i:\b(?:apk|aar|kotlin|android (?:\w+ )?(?:app|application|studio)|llamademo)\b)'}
    - {value: ios-app, match: '(?i)swiftpm|swift package|\.xcframework|\b(?:ios|iphone|ipad|swift) (?:\w+ )?(?:app|application)\b'}
    - {value: android-app, match: '(?i)\b(?:from|in|inside) (?:my|our|the) app\b.*\badb\b|\badb\b.*\b(?:from|in|inside) (?:my|our|the) app\b'}
    - {value: adb-shell, match: '\badb (?:-s \S+ )?shell|:/data/local/tmp\S* [$#] |CANNOT LINK EXECUTABLE'}
    - {value: embedded, match: '(?i)cortex[-_]m|ethos-?u|\bstm32|\besp32|\bzephyr\b|bare[- ]?metal|microcontroller|arm-none-eabi|corstone|arm_executor_runner'}
    - {value: runner, match: 'executor_runner|\b(?:llama|llava)_main\b|\bqnn_\w+_runner\b'}
    - {value: cpp, match: 'target_link_libraries|[ ]-lexecutorch|find_package\(executorch|#include[ ]*<executorch|\bModule (?:module|model)\w*\(|from_blob\(|make_tensor_ptr|C\+\+ (?:app|program|code|service|project)'}
    # Python is often named as the place where it works, so a phone in the title comes first.
    - {value: ios-app, match: '(?i)\bon (?:an? |my )?(?:iphone|ipad|ios)\b', in_title: true}
    - {value: android-app, match: '(?i)\bon (?:an? |my )?android\b', in_title: true}
    - {value: python, match: '_load_for_executorch|runner[./]native|Runtime\.get\(\)|extension[./]pybindings|ExecuTorchModelFor|(?i:python (?:bindings|runtime)|pybindings|from python\b)'}
    - {value: android-app, match: '(?i)\blogcat\b|\bgradle\b|\bon (?:an? |my )?android\b|(?-i:[VDIWEFA]/ExecuTorch[ ]*\(|\d[ ]+\d+[ ][VDIWEF][ ]ExecuTorch|\d[ ]+ExecuTorch[ ]+[\w.]+[ ]+[VDIWEF][ ]|(?m:^[VDIWEF][ ]ExecuTorch:))'}
    - {value: ios-app, match: '(?i)\b(?:iphone|ipad|ios|xcode console)\b'}
  wrapper:
    - {value: react-native-executorch, match: *react_native}
    - {value: executorch_flutter, match: *flutter}
    - {value: optimum-executorch, match: '(?i)optimum[-./_ ]executorch|optimum-cli'}
  toolchain:
    - {value: ndk, match: 'ANDROID_ABI|android\.toolchain\.cmake|\bNDK\b|/ndk/\d|android-ndk-r|-linux-android'}
    - {value: bare-metal, match: 'arm-none-eabi|xtensa-\w+-elf|riscv\d+-\w+-elf|zephyr-sdk'}
    - {value: msvc, match: '\bMSVC\b|\.vcxproj|\bcl\.exe|error (?:C|LNK)\d{4}'}
    - {value: xcode, match: 'xcodebuild|Xcode[\w.-]*\.app|ios\.toolchain\.cmake|AppleClang'}
  install:
    - {value: editable, match: 'install_executorch\.\w+ (?:\S+ )?(?:--editable|-e)\b|pip3? install (?:-e|--editable) \.|(?i:editable (?:install|mode|project location))|__editable__'}
    - {value: source, match: 'install_(?:executorch|requirements)\.(?:sh|bat|py)|python3? -m examples\.|executorch==\d+\.\d+\.\d+(?:a0)?\+[0-9a-f]{7}|(?i:(?:built|build|building|installed|install) (?:\w+ )?from source)'}
    - {value: pip, match: 'pip3? install (?:-\S+ )*"?executorch|(?i:executorch \S+ (?:\(pip\)|from (?:pip|pypi)))'}
  platform:
    - {value: android, match: '(?:\.apk|\.aar)\b|libexecutorch\w*\.so.*(?:jniLibs|dlopen)|org\.pytorch\.executorch\.[A-Z]|[VDIWEFA]/[\w.]+[ ]*\([ ]*\d+\):|jniLibs|ANDROID_ABI|executorch-android|android_asset|/data/(?:local/tmp|app|user)/|AndroidRuntime|\d[ ]+\d+[ ][VDIWEF][ ]ExecuTorch|\d[ ]+ExecuTorch[ ]+[\w.]+[ ]+[VDIWEF][ ]'}
    - {value: ios, match: '(?i)\b(?:iphone|ipad|ios|xcode console)\b|swiftpm|\.xcframework|org\.pytorch\.executorch\.error'}
    - {value: android, match: '(?i)\bandroid\b|\blogcat\b|\bgradle\b|\bpixel \d|\bgalaxy [a-z]\d'}
    - {value: embedded, match: '(?i)cortex[-_]m|ethos-?u|\bstm32|\besp32|\bzephyr\b|bare[- ]?metal|microcontroller|arm-none-eabi|corstone'}
    - &macos {value: macos, match: 'OS: macOS|(?i:\bmac ?os\b|\bmacbook|apple silicon)|(?:[^:]|^)/Users/user/|-darwin\.so'}
    - &windows {value: windows, match: 'OS: Microsoft Windows|\bWindows(?: 1[01]|-1[01])|[Oo]n Windows|\b[A-Z]:\\\w|win[-_]amd64'}
    - &linux {value: linux, match: 'OS: (?:Ubuntu|Debian|CentOS|Fedora|Arch)|(?i:\bubuntu\b|\blinux\b|raspberry pi)|/home/(?:user|runner)/'}
  os:
    - {value: macos, match: 'OS: macOS'}
    - {value: windows, match: 'OS: Microsoft Windows'}
    - {value: linux, match: 'OS: (?:Ubuntu|Debian|CentOS|Fedora|Arch)'}
    - *macos
    - *windows
    - *linux
  api:
    - {value: java, match: 'org\.pytorch\.executorch\.[A-Z]|EValue\.from\(|Tensor\.fromBlob|\bL(?:lama|lm)Module\b'}
    - {value: swift, match: 'import ExecuTorch|org\.pytorch\.executorch\.error|\b[Ss]wift(?:PM|pm)?\b'}
    - {value: python, match: 'executorch[./]runtime/__init__|runner[./]native|extension[./]pybindings|_load_for_executorch|Runtime\.get\(\)|RuntimeError: (?:method->|[Ll]oading method|Failed to (?:load|execute))'}
    - {value: cpp, match: 'executor_runner|target_link_libraries|#include[ ]*<executorch|executorch::|Module::|llama_main|from_blob\(|make_tensor_ptr|\bModule (?:module|model)\w*\(|C\+\+ (?:app|program|code|service)'}
  backend:
    - {value: qnn, match: 'Qnn(?:Partitioner|Backend|[ ]ExecuTorch|Dsp|Htp)|\bQNN\b|--qnn\b'}
    - {value: vulkan, match: 'Vulkan(?:Partitioner|Backend)|backends/vulkan/runtime|\bVulkan\b'}
    - {value: coreml, match: 'CoreML(?:Partitioner|Backend)|\bCore ?ML\b|--coreml\b'}
    - {value: mps, match: 'MPS(?:Partitioner|Backend|Graph)|\bMPS (?:backend|delegate)'}
    - {value: metal, match: 'Metal(?:Partitioner|Backend)'}
    - {value: mlx, match: 'MLX(?:Partitioner|Backend)'}
    - {value: cuda, match: 'Cuda(?:Partitioner|Backend)|backends/cuda'}
    - {value: ethos-u, match: '(?i)ethos-?u'}
    - {value: cortex-m, match: 'cortex_m::|CortexM'}
    - {value: openvino, match: '(?i)openvino'}
    - {value: mediatek, match: 'Neuropilot|NeuronBackend'}
    - {value: xnnpack, match: 'Xnnpack(?:Partitioner|Backend)|XNN(?:Executor|Compiler)|[/ ]XNNPACK(?:\(| [Dd]elegate| backend)|(?:to|with|on) XNNPACK|--xnnpack'}
  exporter:
    - '(?im)(?:native|optimum)[ ]executorch|(?:^|[\s`"''(])executorch(?:[ ]*==[ ]*|[ ][ ]+|[ ]python:[ ]*)(?P<value>\d+\.\d+(?:\.\d+)?(?:(?:a|rc|\.dev)\d+)?(?:\+\w+)?)'
    - 'Name: executorch Version: (?P<value>\d+\.\d+\.\d+(?:(?:a|rc|\.dev)\d+)?(?:\+\w+)?)'
    - '(?:Successfully installed (?:.*[ ])?executorch-|site-packages[/\\]executorch-|\[conda\] executorch )(?P<value>\d+\.\d+\.\d+(?:(?:a|rc|\.dev)\d+)?(?:\+\w+)?)'
    - '(?i)(?:\bexport(?:ed|ing)?|pte)(?: \w+){0,4} (?:with|using|by|on|from) executorch v?(?P<value>\d\.\d+(?:\.\d+)?(?:(?:a|rc|\.dev)\d+)?(?:\+\w+)?)'
    # Named in one breath with torch, it is the Python package.
    - '(?i)(?:native|optimum)[- ]executorch|\bexecutorch v?(?P<value>\d\.\d+\.\d+(?:(?:a|rc|\.dev)\d+)?(?:\+\w+)?)(?:,|,? and| with) (?:py)?torch v?2\.'
  runtime:
    - 'executorch-android(?:-\w+)?[:-](?P<value>\d+\.\d+\.\d+(?:-rc\d+)?)'
    - '(?i)swiftpm-(?P<value>\d+\.\d+\.\d+)'
  version:
    # The first alternative takes a wrapper's name, whose version is not ExecuTorch's.
    - '(?i)(?:native|optimum)[- ]executorch|\bexecutorch[ ]?(?:version|release)?[ ]*[:(|]?[ ]*`?v?(?P<value>[01]\.\d+(?:\.\d+)?(?:(?:a|rc|\.dev)\d+)?(?:\+\w+)?)'
    - '\brelease/(?P<value>[01]\.\d+)\b'
    - '(?i)\b(?:bump|upgrad|updat)\w+ executorch to v?(?P<value>[01]\.\d+(?:\.\d+)?)'
  torch:
    - '(?m)(?:PyTorch version:[ ]*|\] torch==|^torch(?:==|[ ]+))(?P<value>\d+\.\d+\.\d+(?:(?:a|rc|\.dev)\d+)?)'
    - '(?i)\bexecutorch v?\d[\w.+]*(?:,|,? and| with) (?:py)?torch v?(?P<value>2\.\d+\.\d+(?:(?:a|rc|\.dev)\d+)?)'
  python:
    - '(?i)python(?: version:)?[ ]v?(?P<value>3\.\d+(?:\.\d+)?)'
    - '[/\\]python(?P<value>3\.\d+)[/\\]'
  library:
    - '#\d+ pc \w+ \S*[/!](?P<value>libexecutorch\w*\.so)'
  title_operator:
    # The first alternative takes names that are no operators.
    - match: 'torch\.(?:export|compile|jit|ao|nn|fx|_\w+|[A-Z]\w*)\b|(?:\baten(?:::|\.)|\btorch\.|\bF\.)(?P<value>[a-z_]\w+)'
      in_title: true
  unprinted_array:
    - '(?P<value>\[Ljava\.lang\.String;@[0-9a-f]+)'
