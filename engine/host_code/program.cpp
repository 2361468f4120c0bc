// A host program as a whole: its kernels, their launches, and the helpers around them.
#include <fmt/ranges.h>

#include <algorithm>

#include "compiler/source_text.h"
#include "core/strings.h"
#include "host_code/program.h"
#include "host_code/writer.h"
#include "operations/planner.h"
#include "operations/tensors.h"
#include "warpglass/command.h"

namespace warpglass::host_code {
namespace {

constexpr std::string_view kChecks = R"(
// Every call returns a status. One that goes unchecked surfaces at a later call.
#define CHECK(call) checkStatus(call, #call)

static void stopAt(const char* call, const char* why) {
  fprintf(stderr, "%s failed: %s\n", call, why);
  exit(1);
}
static void checkStatus(cudaError_t status, const char* call) {
  if (status != cudaSuccess) stopAt(call, cudaGetErrorString(status));
}
)";

struct ExtraText {
  std::string_view header, linkOption, code;
};

constexpr std::array<ExtraText, 10> kExtras{{
    {"cublas_v2.h", " -lcublas", R"(static void checkStatus(cublasStatus_t status, const char* call) {
  if (status != CUBLAS_STATUS_SUCCESS) stopAt(call, cublasGetStatusName(status));
}
)"},
    {"cudnn.h", " -lcudnn", R"(static void checkStatus(cudnnStatus_t status, const char* call) {
  if (status != CUDNN_STATUS_SUCCESS) stopAt(call, cudnnGetErrorString(status));
}
)"},
    {"cub/cub.cuh", "", ""},
    {"cusparse.h", " -lcusparse", R"(static void checkStatus(cusparseStatus_t status, const char* call) {
  if (status != CUSPARSE_STATUS_SUCCESS) stopAt(call, cusparseGetErrorName(status));
}
)"},
    {"", "", R"(
// SplitMix64, which gives the same inputs as in Warpglass.
static uint64_t randomBits(uint64_t key, uint64_t i) {
  uint64_t bits = key + (i + 1) * 0x9E3779B97F4A7C15;
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
  return bits ^ (bits >> 31);
}
)"},
    {"", "", R"(
// Becomes whichever kind of pointer the kernel takes.
struct AnyPointer {
  void* address;
  template <class Element>
  operator Element*() const { return (Element*)address; }
};
)"},
    {"cuda.h", "", R"(
// Describes a tensor to Hopper's copy engine, innermost axis first.
struct TiledMap {
  CUtensorMap map;

  TiledMap(CUtensorMapDataType type, void* base, std::vector<cuuint64_t> sizes,
           std::vector<cuuint64_t> strideBytes, std::vector<cuuint32_t> box,
           std::vector<cuuint32_t> steps, CUtensorMapSwizzle swizzle) {
    decltype(&cuTensorMapEncodeTiled) encode;
    CHECK(cudaGetDriverEntryPointByVersion("cuTensorMapEncodeTiled", (void**)&encode, 12000,
                                           cudaEnableDefault));
    if (encode(&map, type, sizes.size(), base, sizes.data(), strideBytes.data(), box.data(),
               steps.data(), CU_TENSOR_MAP_INTERLEAVE_NONE, swizzle,
               CU_TENSOR_MAP_L2_PROMOTION_L2_128B, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE))
      stopAt("cuTensorMapEncodeTiled", "the driver refused the map");
  }
  // The kernel has its own name for these 128 bytes.
  template <class Map>
  operator Map() const { return *(const Map*)&map; }
};
)"},
    {"cublasLt.h", " -lcublasLt", ""},
    {"", "", R"(
// cuDNN's graph API builds everything from descriptors with attributes. These last until the program ends.
using Descriptor = cudnnBackendDescriptor_t;
struct Build {
  Descriptor descriptor;

  Build(cudnnBackendDescriptorType_t type) { CHECK(cudnnBackendCreateDescriptor(type, &descriptor)); }
  template <class Value>
  Build& setAll(cudnnBackendAttributeName_t name, cudnnBackendAttributeType_t type, std::vector<Value> values) {
    CHECK(cudnnBackendSetAttribute(descriptor, name, type, values.size(), values.data()));
    return *this;
  }
  template <class Value>
  Build& set(cudnnBackendAttributeName_t name, cudnnBackendAttributeType_t type, Value value) {
    CHECK(cudnnBackendSetAttribute(descriptor, name, type, 1, &value));
    return *this;
  }
  Build& numbers(cudnnBackendAttributeName_t name, std::vector<int64_t> values) {
    return setAll(name, CUDNN_TYPE_INT64, values);
  }
  Build& link(cudnnBackendAttributeName_t name, Descriptor other) {
    return set(name, CUDNN_TYPE_BACKEND_DESCRIPTOR, other);
  }
  Descriptor done() {
    CHECK(cudnnBackendFinalize(descriptor));
    return descriptor;
  }
};

// Fills in as many of the values as there are, and drops the rest.
template <class Value>
static std::vector<Value> attribute(Descriptor of, cudnnBackendAttributeName_t name,
                                    cudnnBackendAttributeType_t type, std::vector<Value> values) {
  int64_t count;
  CHECK(cudnnBackendGetAttribute(of, name, type, values.size(), &count, values.data()));
  if (count < int64_t(values.size())) values.resize(count);
  return values;
}
)"},
    {"functional", "", R"(
// One way to do the work. It says whether the library took it.
struct Way {
  size_t workspaceBytes;
  std::function<bool(void* result, void* workspace)> run;
};

// Times each way on a copy of the result, with a cold L2 cache, and then runs the fastest.
static void runFastest(const std::vector<Way>& ways, void* result, size_t resultBytes) {
  int l2Bytes;
  CHECK(cudaDeviceGetAttribute(&l2Bytes, cudaDevAttrL2CacheSize, 0));
  void *copy, *filler, *workspace;
  CHECK(cudaMalloc(&copy, resultBytes));
  CHECK(cudaMalloc(&filler, 2 * size_t(l2Bytes)));
  cudaEvent_t start, stop;
  CHECK(cudaEventCreate(&start));
  CHECK(cudaEventCreate(&stop));
  const Way* fastest = nullptr;
  float leastMs = INFINITY;
  for (const Way& way : ways) {
    if (cudaMalloc(&workspace, way.workspaceBytes) != cudaSuccess) {
      cudaGetLastError();
      continue;
    }
    for (int sample = 0; sample < 8; ++sample) {  // The first also loads its kernels.
      CHECK(cudaMemcpyAsync(copy, result, resultBytes, cudaMemcpyDeviceToDevice));
      CHECK(cudaMemsetAsync(filler, 0, 2 * size_t(l2Bytes)));
      CHECK(cudaEventRecord(start));
      if (!way.run(copy, workspace)) break;
      CHECK(cudaEventRecord(stop));
      CHECK(cudaEventSynchronize(stop));
      float ms;
      CHECK(cudaEventElapsedTime(&ms, start, stop));
      if (ms < leastMs) leastMs = ms, fastest = &way;
    }
    CHECK(cudaFree(workspace));
  }
  if (!fastest) stopAt("The search", "the library has no way to do this");
  CHECK(cudaMalloc(&workspace, fastest->workspaceBytes));
  if (!fastest->run(result, workspace)) stopAt("The fastest way", "the library refused it");
  for (void* memory : {workspace, filler, copy}) CHECK(cudaFree(memory));
  for (cudaEvent_t event : {start, stop}) CHECK(cudaEventDestroy(event));
}
)"},
}};

template <class Items>
std::string listed(const Items& items) {
  return fmt::format("{}", fmt::join(items, ", "));
}

std::string spell(const Scalar& scalar) {
  if (scalar.type == DataType::I64) return std::to_string(static_cast<std::int64_t>(scalar.bits));
  if (scalar.type == DataType::U64) return std::to_string(scalar.bits) + "ull";
  return literal(scalar.type, loadValue(scalar.type, reinterpret_cast<const std::byte*>(&scalar.bits)));
}

std::string spell(const Dim3& extent) {
  return extent.volume() == extent.x ? std::to_string(extent.x) : "dim3" + formatPosition(extent, extent);
}

/// The text between its macros, which end with it so that they cannot disturb what follows.
std::string withMacros(const KernelSource& source) {
  std::string text;
  std::set<std::string_view> macros;
  for (const auto& [name, value] : source.defines) {
    text += fmt::format("#define {} {}\n", name, value);
    macros.insert(name);
  }
  if (declaresMain(codeOf(source.text))) {
    text += "#define main originalMain  // This program has a main function of its own.\n";
    macros.insert("main");
  }
  text += fmt::format("{}{}\n\n", text.empty() ? "" : "\n", trimmed(source.text));
  for (const std::string_view line : splitAt(source.text, '\n')) {
    if (line.starts_with("#define ")) macros.insert(trimmed(before(before(trimmed(line.substr(8)), "("), " ")));
  }
  for (const std::string_view macro : macros) text += fmt::format("#undef {}\n", macro);
  return text;
}

class Program {
 public:
  explicit Program(const Plan& plan) : plan_(plan), out_(plan) {
    for (const Step& step : plan.steps) {
      streams_ = std::max(streams_, step.stream + 1);
      const auto* kernel = std::get_if<KernelStep>(&step.action);
      if (!kernel) continue;
      if (std::ranges::count(sources_, kernel->source) == 0) sources_.push_back(kernel->source);
      needsHopper_ |= kernel->needsHopper;
      unfused_ |= !kernel->fuseMultiplyAdd;
    }
  }

  HostProgram write() {
    writeMain();
    std::string all = heading() + includes() + kernels() + std::string(kChecks);
    for (const Extra extra : out_.extras()) all += textOf(extra).code;
    all += "\nint main(int argc, char** argv) {\n";
    // The line above the first call is its paragraph's comment.
    const auto workLine = std::ranges::count(all + out_.body().substr(0, workStart_), '\n');
    return {all + out_.body() + "}\n", static_cast<int>(workLine)};
  }

 private:
  static const ExtraText& textOf(Extra extra) { return kExtras.at(static_cast<std::size_t>(extra)); }

  /// Files get a namespace each where there are several, since they may be one text with different macros.
  std::string scopeOf(const KernelSource& source) const {
    if (sources_.size() == 1) return "";
    return fmt::format("part{}::", std::ranges::find(sources_, source) - sources_.begin() + 1);
  }

  std::string symbolOf(std::size_t tensor) const {
    const KernelStep* kernel = plan_.mainKernel();
    return kernel ? scopeOf(kernel->source) + plan_.tensors[tensor].name : "";
  }

  std::string heading() const {
    const Experiment& experiment = plan_.experiment;
    const std::string name = experiment.operation.empty() ? "kernel" : experiment.operation;
    const std::string what =
        experiment.is<UserKernel>() ? experiment.kernel().source.fileName : experiment.implementation;
    std::string options = unfused_ ? " --fmad=false" : "";
    for (const Extra extra : out_.extras()) options += textOf(extra).linkOption;
    if (experiment.is<UserKernel>()) {
      for (const std::string& folder : experiment.kernel().source.includeFolders)
        options += " " + joinCommand({"-I", folder});
    }
    return commentLine(fmt::format("{} ({}), as a program of its own. Save it as {}.cu, and then:", name, what, name)) +
           commentLine(fmt::format("  nvcc -std=c++20 {1} -o {0} {0}.cu{2}", name,
                                   needsHopper_ ? "-gencode arch=compute_90a,code=sm_90a" : "-arch=native", options)) +
           fmt::format("//   ./{} [how many results to print]\n", name);
  }

  /// The kernels' own headers come first too, before their macros and outside their namespaces.
  std::string includes() const {
    std::set<std::string_view> headers{"cmath", "cstdint", "cstdio", "cstdlib", "vector"};
    std::string mentions = out_.body();
    for (const Extra extra : out_.extras()) headers.insert(textOf(extra).header);
    for (const KernelSource& source : sources_) {
      mentions += source.text;
      for (const auto& [name, value] : source.defines) mentions += value;
      for (const std::string_view line : splitAt(source.text, '\n')) {
        if (line.starts_with("#include") && (sources_.size() > 1 || !source.defines.empty())) {
          headers.insert(between(line, "<", ">"));
        }
      }
    }
    if (contains(mentions, "__half") || contains(mentions, "half2")) headers.insert("cuda_fp16.h");
    if (contains(mentions, "__nv_bfloat16")) headers.insert("cuda_bf16.h");
    headers.erase("");
    std::string text;
    for (const std::string_view header : headers) text += fmt::format("#include <{}>\n", header);
    return text;
  }

  std::string kernels() const {
    std::string text;
    for (const KernelSource& source : sources_) {
      const std::string scope = scopeOf(source);
      text += scope.empty() ? "\n" + withMacros(source)
                            : fmt::format("\nnamespace {} {{\n{}}}\n", before(scope, ":"), withMacros(source));
    }
    return text;
  }

  std::string anyPointer(const Pointer& place) {
    out_.need(Extra::AnyPointer);
    return fmt::format("AnyPointer{{{}}}", out_.pointer(place));
  }

  /// Plain where a built-in kernel visibly takes the tensor's own type; the cast is right everywhere else.
  std::string spellPointer(const Pointer& place, const std::string& name, const KernelSource& source) {
    const std::string_view type = cudaTypeName(plan_.tensors[place.tensor].type);
    const auto takes = [&](std::string_view spelt) {
      return contains(source.text, fmt::format("{}* {}", spelt, name));
    };
    const auto takesMacro = [&](const auto& macro) { return macro.second == type && takes(macro.first); };
    const bool plain =
        plan_.experiment.is<BuiltIn>() && (takes(type) || std::ranges::any_of(source.defines, takesMacro));
    return plain ? out_.pointer(place) : anyPointer(place);
  }

  /// A pitch is taken from the allocation, since another GPU may choose another.
  std::string spellScalar(const Scalar& scalar, const std::string& name) const {
    for (std::size_t i = 0; i < plan_.tensors.size() && plan_.experiment.is<BuiltIn>(); ++i) {
      if (!operations::isPitched(plan_.tensors[i])) continue;
      if (name == plan_.tensors[i].name + "Pitch") return name;
      if (name == "ld" + plan_.tensors[i].name) return out_.leadingDimension({i}, 0);
    }
    return spell(scalar);
  }

  std::string spellAggregate(const Aggregate& aggregate) {
    std::vector<std::string> fields;
    for (const Aggregate::Field& field : aggregate.fields) {
      const auto* place = std::get_if<Pointer>(&field.value);
      fields.push_back(!place                              ? spell(std::get<Scalar>(field.value))
                       : plan_.experiment.is<UserKernel>() ? anyPointer(*place)
                                                           : out_.pointer(*place));
    }
    return "{" + listed(fields) + "}";
  }

  std::string spellMap(const TensorMap& map) {
    out_.need(Extra::TensorMap);
    std::vector<std::int64_t> steps = map.elementStrides;
    steps.resize(map.sizes.size(), 1);
    return fmt::format(
        "TiledMap(CU_TENSOR_MAP_DATA_TYPE_UINT{}, {}, {{{}}}, {{{}}}, {{{}}}, {{{}}}, "
        "CU_TENSOR_MAP_SWIZZLE_{})",
        8 * sizeOf(plan_.tensors[map.base.tensor].type), out_.pointer(map.base), listed(map.sizes),
        listed(map.stridesBytes), listed(map.box), listed(steps),
        map.swizzleBytes == 0 ? "NONE" : std::to_string(map.swizzleBytes) + "B");
  }

  std::string spellArgument(const Argument& argument, const KernelSource& source) {
    if (const auto* scalar = std::get_if<Scalar>(&argument.value)) return spellScalar(*scalar, argument.name);
    if (const auto* place = std::get_if<Pointer>(&argument.value)) return spellPointer(*place, argument.name, source);
    if (const auto* aggregate = std::get_if<Aggregate>(&argument.value)) return spellAggregate(*aggregate);
    return spellMap(std::get<TensorMap>(argument.value));
  }

  void writeStep(const KernelStep& kernel, int stream) {
    const std::string scope = scopeOf(kernel.source), entry = scope + kernel.source.entry;
    for (const Argument& symbol : kernel.symbols) {
      const std::string value = fmt::format("value{}", ++symbolValues_);
      out_.line("const decltype({}{}) {} = {};", scope, symbol.name, value, spellArgument(symbol, kernel.source));
      out_.line("CHECK(cudaMemcpyToSymbol({0}{1}, &{2}, sizeof {2}));", scope, symbol.name, value);
    }
    const LaunchShape& shape = kernel.shape;
    if (shape.sharedBytes > 32 << 10) {
      out_.line("CHECK(cudaFuncSetAttribute(({}), cudaFuncAttributeMaxDynamicSharedMemorySize, {}));", entry,
                shape.sharedBytes);
    }
    std::vector<std::string> launch{spell(shape.grid), spell(shape.block)}, arguments;
    if (shape.sharedBytes != 0 || out_.usesStreams()) launch.push_back(std::to_string(shape.sharedBytes));
    if (out_.usesStreams()) launch.push_back(fmt::format("streams[{}]", stream));
    for (const Argument& argument : kernel.arguments) arguments.push_back(spellArgument(argument, kernel.source));
    out_.line("{}<<<{}>>>({});", entry, listed(launch), listed(arguments));
    out_.line("CHECK(cudaGetLastError());  // Was the launch accepted?");
  }

  void writeStep(const CopyStep& copy, int stream) { writeCopy(out_, copy, stream); }
  void writeStep(const auto& call, int stream) { writeCall(out_, call, stream); }

  /// Arguments that hold a pitch as a plain number are right only on a GPU that pads alike.
  void writePitchChecks() {
    const std::string launches = out_.body().substr(workStart_);
    for (std::size_t i = 0; i < plan_.tensors.size(); ++i) {
      const TensorInfo& tensor = plan_.tensors[i];
      const std::string pitch = out_.nameOf(i) + "Pitch";
      if (!operations::isPitched(tensor) || contains(launches, pitch)) continue;
      out_.line(R"(if ({0} != {1}) stopAt("{0}", "the arguments above assume a pitch of {1}");)", pitch,
                tensor.axes[tensor.axes.size() - 2].strideBytes);
    }
  }

  void writeWork() {
    out_.paragraph("The work. These calls return before the GPU has done it.");
    workStart_ = out_.body().size();
    if (out_.usesStreams()) {
      out_.line("cudaStream_t streams[{}];", streams_);
      out_.line("for (cudaStream_t& stream : streams) CHECK(cudaStreamCreate(&stream));");
    }
    for (const Step& step : plan_.steps) {
      std::visit([&](const auto& action) { writeStep(action, step.stream); }, step.action);
    }
    writePitchChecks();
    out_.line("CHECK(cudaDeviceSynchronize());  // Did it all run without a fault?");
  }

  void writeMain() {
    const std::size_t tensors = plan_.tensors.size();
    out_.line("[[maybe_unused]] const size_t shown = argc > 1 ? atoll(argv[1]) : 8;");
    for (std::size_t i = 0; i < tensors; ++i) writeAllocation(out_, i, symbolOf(i));
    writeWork();
    for (std::size_t i = 0; i < tensors; ++i) {
      if (plan_.tensors[i].isWritten()) writeResult(out_, i, symbolOf(i));
    }
    out_.paragraph("Give everything back.");
    if (out_.extras().contains(Extra::Cublas)) out_.line("CHECK(cublasDestroy(handle));");
    if (out_.extras().contains(Extra::Cudnn)) out_.line("CHECK(cudnnDestroy(handle));");
    if (out_.usesStreams()) out_.line("for (cudaStream_t stream : streams) CHECK(cudaStreamDestroy(stream));");
    for (std::size_t i = 0; i < tensors; ++i) writeRelease(out_, i);
  }

  const Plan& plan_;
  Writer out_;
  std::vector<KernelSource> sources_;
  int streams_ = 1, symbolValues_ = 0;
  std::size_t workStart_ = 0;
  bool needsHopper_ = false, unfused_ = false;
};

}  // namespace
}  // namespace warpglass::host_code

warpglass::HostProgram warpglass::writeHostProgram(const Plan& plan) { return host_code::Program(plan).write(); }
