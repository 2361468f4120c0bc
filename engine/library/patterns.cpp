#include "library/patterns.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "library/call_descriptions.h"

namespace warpglass::library {
namespace {
namespace pattern_calls {

template <class Element>
Element* elementsAt(const HostTensors& tensors, const Pointer& at) {
  return reinterpret_cast<Element*>(tensors.bytes[at.tensor] + at.offsetBytes);
}

Matrix vectorAt(const HostTensors& tensors, const Pointer& at, std::int64_t elements) {
  return Matrix::vector(tensors.infos[at.tensor].type, elementsAt<std::byte>(tensors, at), elements, 1);
}

CallArgument count(std::string name, std::int64_t value, Text meaning) {
  return {std::move(name), std::to_string(value), std::move(meaning)};
}

CallArgument workspace(std::string name) {
  return {std::move(name), "workspace", say("as large as the library asked for beforehand")};
}

void addUp(const CubCall& call, const Matrix& in, const Matrix& out, const Context& context) {
  const bool wraps = isInteger(call.type);
  double sum = 0;
  forEachRun(in, context, [&](std::int64_t first, std::int64_t, std::span<double> values) {
    in.load(first, 0, values);
    for (double& value : values) {
      const double before = sum;
      sum = wraps ? static_cast<std::int32_t>(static_cast<std::int64_t>(sum + value)) : sum + value;
      value = call.algorithm == CubCall::Algorithm::ExclusiveSum ? before : sum;
    }
    if (call.algorithm != CubCall::Algorithm::Sum) out.store(first, 0, values);
  });
  if (call.algorithm == CubCall::Algorithm::Sum) out.store(0, 0, std::span(&sum, 1));
}

void countBins(const Matrix& in, std::span<std::int32_t> counts, const Context& context) {
  std::ranges::fill(counts, 0);
  forEachRun(in, context, [&](std::int64_t first, std::int64_t, std::span<double> values) {
    in.load(first, 0, values);
    for (const double value : values) {
      if (value >= 0 && value < static_cast<double>(counts.size())) ++counts[static_cast<std::size_t>(value)];
    }
  });
}

}  // namespace pattern_calls
}  // namespace

std::string functionOf(const CubCall& call) {
  constexpr std::array kNames{"Reduce::Sum", "Scan::InclusiveSum", "Scan::ExclusiveSum", "Histogram::HistogramEven"};
  return std::string("cub::Device") + kNames.at(static_cast<std::size_t>(call.algorithm));
}

LibraryCall describe(const CubCall& call, std::span<const TensorInfo> tensors) {
  using namespace pattern_calls;
  const std::string &in = tensors[call.in.tensor].name, &out = tensors[call.out.tensor].name;
  const Text elements = say("the elements of %1 are %2", in, nameOf(call.type)), howMany = say("elements of %1", in);
  if (call.algorithm != CubCall::Algorithm::Histogram) {
    return {functionOf(call),
            "cudaSuccess",
            {workspace("d_temp_storage"),
             {"d_in", in, elements},
             {"d_out", out, say("the result")},
             count("num_items", call.n, howMany)}};
  }
  return {functionOf(call),
          "cudaSuccess",
          {workspace("d_temp_storage"),
           {"d_samples", in, elements},
           {"d_histogram", out, say("the result")},
           count("num_levels", std::int64_t{call.bins} + 1, say("the bins' edges, one more than the bins")),
           count("lower_level", 0, say("the least value that is counted")),
           count("upper_level", call.bins, say("the least value beyond the bins")),
           count("num_samples", call.n, howMany)}};
}

LibraryCall describe(const SoftmaxCall& call, std::span<const TensorInfo> tensors) {
  const std::string shape = std::to_string(call.rows) + ", " + std::to_string(call.columns) + ", 1, 1";
  return {"cudnnSoftmaxForward",
          "CUDNN_STATUS_SUCCESS",
          {{"algo", "CUDNN_SOFTMAX_ACCURATE", say("each row's largest value is subtracted first")},
           {"mode", "CUDNN_SOFTMAX_MODE_INSTANCE", say("one sum for each n")},
           {"alpha", "1", say("scales the result")},
           {"x", tensors[call.in.tensor].name, say("the input")},
           {"beta", "0", say("0, so the old %1 is not read", "y")},
           {"y", tensors[call.out.tensor].name, say("the result")}},
          {{"xDesc, yDesc",
            {{"dataType", gpu::dataTypeConstant(call.type), verbatim(nameOf(call.type))},
             {"n, c, h, w", shape, say("each row is an image of one pixel")}}}}};
}

LibraryCall describe(const SpmvCall& call, std::span<const TensorInfo> tensors) {
  using namespace pattern_calls;
  const auto named = [&](const Pointer& at) { return tensors[at.tensor].name; };
  return {"cusparseSpMV",
          "CUSPARSE_STATUS_SUCCESS",
          {{"opA", "CUSPARSE_OPERATION_NON_TRANSPOSE", say("op(%1) is %1 as it is stored", "A")},
           {"alpha", "1", say("scales op(A) · x")},
           {"vecX", named(call.x), say("the input")},
           {"beta", "0", say("0, so the old %1 is not read", "y")},
           {"vecY", named(call.y), say("the result")},
           {"computeType", "CUDA_R_32F", say("products are added up in f32")},
           {"alg", "CUSPARSE_SPMV_ALG_DEFAULT", say("cuSPARSE chooses the kernel")},
           workspace("externalBuffer")},
          {{"matA",
            {count("rows", call.rows, say("elements of %1", named(call.y))),
             count("cols", call.columns, say("elements of %1", named(call.x))),
             count("nnz", call.entries, say("the entries that are stored")),
             {"csrRowOffsets", named(call.starts), say("each row's first entry")},
             {"csrColInd", named(call.indices), say("each entry's column")},
             {"csrValues", named(call.values), say("each entry's value")}}}}};
}

Computed computeOnCpu(const CubCall& call, const HostTensors& tensors, const Context& context) {
  using namespace pattern_calls;
  const Matrix in = vectorAt(tensors, call.in, call.n);
  const Matrix out = vectorAt(tensors, call.out, tensors.infos[call.out.tensor].elements());
  if (call.algorithm == CubCall::Algorithm::Histogram) {
    countBins(in, std::span(elementsAt<std::int32_t>(tensors, call.out), call.bins), context);
  } else {
    addUp(call, in, out, context);
  }
  return {describe(call, tensors.infos), call.out.tensor, out};
}

Computed computeOnCpu(const SoftmaxCall& call, const HostTensors& tensors, const Context& context) {
  using namespace pattern_calls;
  const std::int64_t elements = std::int64_t{call.rows} * call.columns;
  const Matrix in = vectorAt(tensors, call.in, elements), out = vectorAt(tensors, call.out, elements);
  std::vector<double> row(call.columns);
  for (std::int64_t first = 0; first < elements; first += call.columns) {
    context.throwIfStopped();
    in.load(first, 0, row);
    const double largest = std::ranges::max(row);
    double sum = 0;
    for (double& value : row) sum += value = std::exp(value - largest);
    for (double& value : row) value /= sum;
    out.store(first, 0, row);
  }
  return {describe(call, tensors.infos), call.out.tensor, out};
}

Computed computeOnCpu(const SpmvCall& call, const HostTensors& tensors, const Context& context) {
  using namespace pattern_calls;
  const auto *starts = elementsAt<std::int32_t>(tensors, call.starts),
             *indices = elementsAt<std::int32_t>(tensors, call.indices);
  const auto *values = elementsAt<float>(tensors, call.values), *x = elementsAt<float>(tensors, call.x);
  auto* y = elementsAt<float>(tensors, call.y);
  for (int row = 0; row < call.rows; ++row) {
    context.throwIfStopped();
    float sum = 0;
    for (int entry = starts[row]; entry < starts[row + 1]; ++entry) sum += values[entry] * x[indices[entry]];
    y[row] = sum;
  }
  return {describe(call, tensors.infos), call.y.tensor, vectorAt(tensors, call.y, call.rows)};
}

}  // namespace warpglass::library
