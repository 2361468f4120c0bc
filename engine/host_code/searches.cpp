// A host program's search of cuBLASLt's algorithms, or of the plans of cuDNN's graph API.
#include <fmt/ranges.h>

#include "host_code/writer.h"
#include "library/offer_descriptions.h"

namespace warpglass::host_code {
namespace {

void writeLayouts(Writer& out, const GemmCall& call) {
  const auto layout = [&](char name, const Pointer& start, int rows, int columns, int leading, Transpose transpose) {
    if (transpose != Transpose::None) {
      std::swap(rows, columns);
      out.line("const cublasOperation_t trans{} = CUBLAS_OP_T;", name);
      out.line(
          "CHECK(cublasLtMatmulDescSetAttribute(&product, CUBLASLT_MATMUL_DESC_TRANS{0}, &trans{0}, sizeof trans{0}));",
          name);
    }
    out.line("CHECK(cublasLtMatrixLayoutInit(&layout{}, type, {}, {}, {}));", name, rows, columns,
             out.leadingDimension(start, leading));
  };
  out.paragraph("cuBLASLt takes the same product in descriptors, and a cuBLAS handle as its own.");
  out.line("const auto lightHandle = (cublasLtHandle_t)handle;");
  out.line("const cublasComputeType_t compute = {};", gpu::computeConstant(call));
  out.line("const cudaDataType type = {}, factorType = {};", gpu::elementConstant(call.type),
           gpu::elementConstant(call.type == DataType::F64 ? DataType::F64 : DataType::F32));
  out.line("cublasLtMatmulDescOpaque_t product;");
  out.line("CHECK(cublasLtMatmulDescInit(&product, compute, factorType));");
  out.line("cublasLtMatrixLayoutOpaque_t layoutA, layoutB, layoutC;");
  layout('A', call.a, call.m, call.k, call.lda, call.transA);
  layout('B', call.b, call.k, call.n, call.ldb, call.transB);
  layout('C', call.c, call.m, call.n, call.ldc, Transpose::None);
}

void writeAlgorithms(Writer& out, const GemmCall& call) {
  const auto prefer = [&](std::string_view attribute, std::string_view type, std::string_view name,
                          std::string_view value) {
    out.line("const {} {} = {};", type, name, value);
    out.line("CHECK(cublasLtMatmulPreferenceSetAttribute(&preference, CUBLASLT_MATMUL_PREF_{0}, &{1}, sizeof {1}));",
             attribute, name);
  };
  out.paragraph("Each algorithm that its heuristic offers is another way.");
  out.line("cublasLtMatmulPreferenceOpaque_t preference;");
  out.line("CHECK(cublasLtMatmulPreferenceInit(&preference));");
  prefer("MAX_WORKSPACE_BYTES", "uint64_t", "mostBytes", "256 << 20");
  if (sizeOf(call.type) == 2) {
    out.line("// The parts of a split sum must be added up in f32.");
    prefer("REDUCTION_SCHEME_MASK", "uint32_t", "schemes", "CUBLASLT_REDUCTION_SCHEME_COMPUTE_TYPE");
  }
  out.line("cublasLtMatmulHeuristicResult_t offers[64];");
  out.line("int count;");
  out.line(
      "CHECK(cublasLtMatmulAlgoGetHeuristic(lightHandle, &product, &layoutA, &layoutB, &layoutC, &layoutC, "
      "&preference, 64, offers, &count));");
  out.line("for (int i = 0; i < count; ++i) {{");
  out.line("  ways.push_back({{offers[i].workspaceSize, [&, i](void* result, void* workspace) {{");
  out.line(
      "    return cublasLtMatmul(lightHandle, &product, &alpha, {}, &layoutA, {}, &layoutB, &beta, result, &layoutC, "
      "result, &layoutC, &offers[i].algo, workspace, offers[i].workspaceSize, 0) == CUBLAS_STATUS_SUCCESS;",
      out.pointer(call.a), out.pointer(call.b));
  out.line("  }}}});");
  out.line("}}");
}

std::string graphTensor(char id, const gpu::ConvShapes::Shape& shape, bool isVirtual = false) {
  return fmt::format("tensor('{}', {}, {})", id, fmt::join(shape, ", "), isVirtual);
}

void writeTensorMaker(Writer& out, const ConvCall& call, const std::string& sums) {
  out.line("auto tensor = [](int64_t id, int64_t n, int64_t c, int64_t h, int64_t w, bool isVirtual) {{");
  out.line("  return Build(CUDNN_BACKEND_TENSOR_DESCRIPTOR)");
  out.line("      .set(CUDNN_ATTR_TENSOR_DATA_TYPE, CUDNN_TYPE_DATA_TYPE, isVirtual ? {} : {})", sums,
           gpu::dataTypeConstant(call.type));
  out.line("      .numbers(CUDNN_ATTR_TENSOR_DIMENSIONS, {{n, c, h, w}})");
  out.line("      .numbers(CUDNN_ATTR_TENSOR_STRIDES, {{c * h * w, {}}})",
           call.layout == ConvLayout::Nhwc ? "1, w * c, c" : "h * w, w, 1");
  out.line("      .numbers(CUDNN_ATTR_TENSOR_UNIQUE_ID, {{id}})");
  out.line("      .numbers(CUDNN_ATTR_TENSOR_BYTE_ALIGNMENT, {{32}})");
  out.line("      .set(CUDNN_ATTR_TENSOR_IS_VIRTUAL, CUDNN_TYPE_BOOLEAN, isVirtual).done();");
  out.line("}};");
}

void writeEpilogue(Writer& out, const ConvCall& call, const std::string& sums) {
  const gpu::ConvShapes shapes = gpu::shapesOf(call);
  out.line("auto then = [&](cudnnPointwiseMode_t mode, Descriptor other, decltype(beta) factor, Descriptor next) {{");
  out.line("  Build step(CUDNN_BACKEND_OPERATION_POINTWISE_DESCRIPTOR);");
  out.line("  step.link(CUDNN_ATTR_OPERATION_POINTWISE_PW_DESCRIPTOR, Build(CUDNN_BACKEND_POINTWISE_DESCRIPTOR)");
  out.line("      .set(CUDNN_ATTR_POINTWISE_MODE, CUDNN_TYPE_POINTWISE_MODE, mode)");
  out.line("      .set(CUDNN_ATTR_POINTWISE_MATH_PREC, CUDNN_TYPE_DATA_TYPE, {}).done());", sums);
  out.line("  step.link(CUDNN_ATTR_OPERATION_POINTWISE_XDESC, latest);");
  out.line("  step.link(CUDNN_ATTR_OPERATION_POINTWISE_YDESC, latest = next);");
  out.line("  if (other) step.link(CUDNN_ATTR_OPERATION_POINTWISE_BDESC, other);");
  out.line("  if (other) step.set(CUDNN_ATTR_OPERATION_POINTWISE_ALPHA2, factorType, factor);");
  out.line("  operations.push_back(step.done());");
  out.line("}};");
  if (call.beta != 0) {
    out.line("then(CUDNN_POINTWISE_ADD, {}, beta, {});", graphTensor('z', shapes.y), graphTensor('2', shapes.y, true));
  }
  out.line("then(CUDNN_POINTWISE_ADD, {}, 1, {});", graphTensor('b', shapes.bias), graphTensor('3', shapes.y, true));
  out.line("then(CUDNN_POINTWISE_RELU_FWD, nullptr, 1, {});", graphTensor('y', shapes.y));
}

void writeGraph(Writer& out, const ConvCall& call) {
  const gpu::ConvShapes shapes = gpu::shapesOf(call);
  const bool wide = call.type == DataType::F64;
  const std::string sums = gpu::dataTypeConstant(wide ? DataType::F64 : DataType::F32);
  out.paragraph("The same work as a graph of operations. A virtual tensor passes between two of them.");
  writeTensorMaker(out, call, sums);
  out.line("Descriptor convolution = Build(CUDNN_BACKEND_CONVOLUTION_DESCRIPTOR)");
  out.line("    .set(CUDNN_ATTR_CONVOLUTION_COMP_TYPE, CUDNN_TYPE_DATA_TYPE, {})",
           gpu::dataTypeConstant(call.accumulator));
  out.line("    .set(CUDNN_ATTR_CONVOLUTION_CONV_MODE, CUDNN_TYPE_CONVOLUTION_MODE, {})",
           call.flipFilter ? "CUDNN_CONVOLUTION" : "CUDNN_CROSS_CORRELATION");
  out.line("    .numbers(CUDNN_ATTR_CONVOLUTION_SPATIAL_DIMS, {{2}})");
  for (const char* side : {"PRE", "POST"}) {
    out.line("    .numbers(CUDNN_ATTR_CONVOLUTION_{}_PADDINGS, {{{}, {}}})", side, call.padH, call.padW);
  }
  out.line("    .numbers(CUDNN_ATTR_CONVOLUTION_DILATIONS, {{{}, {}}})", call.dilationH, call.dilationW);
  out.line("    .numbers(CUDNN_ATTR_CONVOLUTION_FILTER_STRIDES, {{{}, {}}}).done();", call.strideH, call.strideW);
  out.line("const auto factorType = CUDNN_TYPE_{};", wide ? "DOUBLE" : "FLOAT");
  out.line("Descriptor latest = {};", graphTensor(call.biasRelu ? '1' : 'y', shapes.y, call.biasRelu));
  out.line("std::vector<Descriptor> operations{{Build(CUDNN_BACKEND_OPERATION_CONVOLUTION_FORWARD_DESCRIPTOR)");
  out.line("    .link(CUDNN_ATTR_OPERATION_CONVOLUTION_FORWARD_X, {})", graphTensor('x', shapes.x));
  out.line("    .link(CUDNN_ATTR_OPERATION_CONVOLUTION_FORWARD_W, {})", graphTensor('w', shapes.filter));
  out.line("    .link(CUDNN_ATTR_OPERATION_CONVOLUTION_FORWARD_Y, latest)");
  out.line("    .link(CUDNN_ATTR_OPERATION_CONVOLUTION_FORWARD_CONV_DESC, convolution)");
  out.line("    .set(CUDNN_ATTR_OPERATION_CONVOLUTION_FORWARD_ALPHA, factorType, alpha)");
  out.line("    .set(CUDNN_ATTR_OPERATION_CONVOLUTION_FORWARD_BETA, factorType, {}).done()}};",
           call.biasRelu ? literal(wide ? DataType::F64 : DataType::F32, 0) : "beta");
  if (call.biasRelu) writeEpilogue(out, call, sums);
  out.line("Descriptor graph = Build(CUDNN_BACKEND_OPERATIONGRAPH_DESCRIPTOR)");
  out.line("    .setAll(CUDNN_ATTR_OPERATIONGRAPH_OPS, CUDNN_TYPE_BACKEND_DESCRIPTOR, operations)");
  out.line("    .set(CUDNN_ATTR_OPERATIONGRAPH_HANDLE, CUDNN_TYPE_HANDLE, handle).done();");
}

void writePrecisionTest(Writer& out, const ConvCall& call) {
  out.paragraph("An engine's notes say whether it is less precise than was asked for.");
  out.line("auto isPrecise = [](Descriptor configuration) {{");
  out.line("  Descriptor engine = Build(CUDNN_BACKEND_ENGINE_DESCRIPTOR).descriptor;");
  out.line(
      "  attribute(configuration, CUDNN_ATTR_ENGINECFG_ENGINE, CUDNN_TYPE_BACKEND_DESCRIPTOR, std::vector{{engine}});");
  out.line("  std::vector<cudnnBackendNumericalNote_t> room(CUDNN_NUMERICAL_NOTE_TYPE_COUNT);");
  out.line(
      "  for (auto note : attribute(engine, CUDNN_ATTR_ENGINE_NUMERICAL_NOTE, CUDNN_TYPE_NUMERICAL_NOTE, room)) {{");
  for (const auto& [note, offer] : {std::pair{"TENSOR_CORE", gpu::Offer{.tensorCores = true}},
                                    std::pair{"DOWN_CONVERT_INPUTS", gpu::Offer{.narrowsInputs = true}},
                                    std::pair{"REDUCED_PRECISION_REDUCTION", gpu::Offer{.narrowsSums = true}}}) {
    if (!gpu::whyRuledOut(offer, call).empty())
      out.line("    if (note == CUDNN_NUMERICAL_NOTE_{}) return false;", note);
  }
  out.line("  }}");
  out.line("  return true;");
  out.line("}};");
}

void writePlans(Writer& out, const ConvCall& call) {
  std::string ids = "'x', 'w', 'y'",
              places = fmt::format("{}, {}, result", out.pointer(call.x), out.pointer(call.filter));
  const auto add = [&](const char* id, const std::string& place) {
    ids += fmt::format(", '{}'", id);
    places += ", " + place;
  };
  if (call.biasRelu) add("b", out.pointer(call.bias));
  if (call.biasRelu && call.beta != 0) add("z", "result");

  out.paragraph("Each engine that the heuristics offer makes a plan, which is another way.");
  out.line("for (auto mode : {{CUDNN_HEUR_MODE_A, CUDNN_HEUR_MODE_B, CUDNN_HEUR_MODE_FALLBACK}}) {{");
  out.line("  Descriptor heuristic = Build(CUDNN_BACKEND_ENGINEHEUR_DESCRIPTOR)");
  out.line("      .link(CUDNN_ATTR_ENGINEHEUR_OPERATION_GRAPH, graph)");
  out.line("      .set(CUDNN_ATTR_ENGINEHEUR_MODE, CUDNN_TYPE_HEUR_MODE, mode).done();");
  out.line("  std::vector<Descriptor> room(256);");
  out.line("  for (Descriptor& each : room) each = Build(CUDNN_BACKEND_ENGINECFG_DESCRIPTOR).descriptor;");
  out.line(
      "  for (Descriptor configuration : attribute(heuristic, CUDNN_ATTR_ENGINEHEUR_RESULTS, "
      "CUDNN_TYPE_BACKEND_DESCRIPTOR, room)) {{");
  out.line("    Descriptor plan = Build(CUDNN_BACKEND_EXECUTION_PLAN_DESCRIPTOR)");
  out.line("        .set(CUDNN_ATTR_EXECUTION_PLAN_HANDLE, CUDNN_TYPE_HANDLE, handle)");
  out.line("        .link(CUDNN_ATTR_EXECUTION_PLAN_ENGINE_CONFIG, configuration).descriptor;");
  out.line("    if (!isPrecise(configuration) || cudnnBackendFinalize(plan) != CUDNN_STATUS_SUCCESS) continue;");
  out.line(
      "    const size_t bytes = attribute(plan, CUDNN_ATTR_EXECUTION_PLAN_WORKSPACE_SIZE, CUDNN_TYPE_INT64, "
      "std::vector<int64_t>(1))[0];");
  out.line("    ways.push_back({{bytes, [=](void* result, void* workspace) {{");
  out.line("      Descriptor places = Build(CUDNN_BACKEND_VARIANT_PACK_DESCRIPTOR)");
  out.line("          .numbers(CUDNN_ATTR_VARIANT_PACK_UNIQUE_IDS, {{{}}})", ids);
  out.line("          .setAll<void*>(CUDNN_ATTR_VARIANT_PACK_DATA_POINTERS, CUDNN_TYPE_VOID_PTR, {{{}}})", places);
  out.line("          .set(CUDNN_ATTR_VARIANT_PACK_WORKSPACE, CUDNN_TYPE_VOID_PTR, workspace).done();");
  out.line("      return cudnnBackendExecute(handle, plan, places) == CUDNN_STATUS_SUCCESS;");
  out.line("    }}}});");
  out.line("  }}");
  out.line("}}");
}

}  // namespace

void writeSearch(Writer& out, const GemmCall& call) {
  out.need(Extra::CublasLt);
  out.need(Extra::Search);
  writeLayouts(out, call);
  writeAlgorithms(out, call);
  out.line("runFastest(ways, {}, (size_t({}) * {} + {}) * sizeof({}));", out.pointer(call.c),
           out.leadingDimension(call.c, call.ldc), call.n - 1, call.m, cudaTypeName(call.type));
}

void writeSearch(Writer& out, const ConvCall& call) {
  out.need(Extra::CudnnGraph);
  out.need(Extra::Search);
  writeGraph(out, call);
  writePrecisionTest(out, call);
  writePlans(out, call);
  out.line("runFastest(ways, {}, {} * sizeof({}));", out.pointer(call.y), out.plan().tensors[call.y.tensor].elements(),
           cudaTypeName(call.type));
}

}  // namespace warpglass::host_code
