#include "library/call_descriptions.h"

#include <algorithm>
#include <cctype>

namespace warpglass::gpu {
namespace {

CallArgument number(std::string name, double value, Text meaning) {
  return {std::move(name), toText(value).english(), std::move(meaning)};
}

CallArgument number(std::string name, int value, Text meaning) {
  return {std::move(name), std::to_string(value), std::move(meaning)};
}

CallArgument pointer(std::string name, const Pointer& at, Tensors tensors, Text meaning) {
  const TensorInfo& tensor = tensors[at.tensor];
  const std::int64_t elements = at.offsetBytes / sizeOf(tensor.type);
  return {std::move(name), elements == 0 ? tensor.name : tensor.name + " + " + std::to_string(elements),
          std::move(meaning)};
}

std::string constant(std::string_view prefix, std::string_view name) {
  std::string text(prefix);
  for (const char letter : name) text += letter == '-' ? '_' : static_cast<char>(std::toupper(letter));
  return text;
}

// cuBLAS

CallArgument transposition(std::string name, Transpose transpose, const char* matrix) {
  return {std::move(name), constant("CUBLAS_OP_", nameOf(transpose)),
          transpose == Transpose::None ? say("op(%1) is %1 as it is stored", matrix)
                                       : say("op(%1) is the transpose of %1", matrix)};
}

/// A matrix that is `rows` × `columns` after its transposition.
CallArgument matrix(const char* name, const Pointer& at, Tensors tensors, Transpose transpose, int rows, int columns) {
  if (transpose != Transpose::None) std::swap(rows, columns);
  return pointer(name, at, tensors, say("read as %1 × %2, column by column", rows, columns));
}

CallArgument result(const Pointer& at, Tensors tensors, int rows, int columns) {
  return pointer("C", at, tensors, say("the result: %1 × %2, column by column", rows, columns));
}

CallArgument leading(std::string name, int value, const char* matrix) {
  return number(std::move(name), value, say("elements from one column of %1 to the next", matrix));
}

CallArgument oldResultFactor(std::string name, double beta, const char* result) {
  return number(std::move(name), beta,
                beta == 0 ? say("0, so the old %1 is not read", result) : say("scales the old %1", result));
}

LibraryCall blasCall(DataType type, const char* routine, Text handle, std::vector<CallArgument> arguments) {
  arguments.insert(arguments.begin(), {"handle", "handle", std::move(handle)});
  return {std::string(type == DataType::F64 ? "cublasD" : "cublasS") + routine, "CUBLAS_STATUS_SUCCESS",
          std::move(arguments)};
}

/// cublasGemmEx follows each matrix with its type, and ends with how to compute.
void addTypes(LibraryCall& call, DataType type) {
  call.function = "cublasGemmEx";
  for (const std::string name : {"A", "B", "C"}) {
    call.arguments.insert(std::ranges::find(call.arguments, name, &CallArgument::name) + 1,
                          {name + "type", type == DataType::F16 ? "CUDA_R_16F" : "CUDA_R_16BF",
                           say("the elements of %1 are %2", name, nameOf(type))});
  }
  call.arguments.push_back({"computeType", "CUBLAS_COMPUTE_32F", say("products are added up in f32")});
  call.arguments.push_back({"algo", "CUBLAS_GEMM_DEFAULT", say("cuBLAS chooses the kernel")});
}

// cuDNN

std::string pair(int first, int second) { return std::to_string(first) + ", " + std::to_string(second); }

Descriptor tensorDescriptor(std::string name, const ConvCall& call, const char* axes, const ConvShapes::Shape& shape,
                            Text meaning) {
  return {std::move(name),
          {{"format", constant("CUDNN_TENSOR_", nameOf(call.layout)),
            call.layout == ConvLayout::Nhwc ? say("channels are neighbours in memory")
                                            : say("the pixels of a row are neighbours in memory")},
           {"dataType", dataTypeConstant(call.type), verbatim(nameOf(call.type))},
           {axes, pair(shape[0], shape[1]) + ", " + pair(shape[2], shape[3]), std::move(meaning)}}};
}

Text meaningOf(ConvMath math, DataType type) {
  if (math == ConvMath::Fma) return say("no tensor cores");
  if (type == DataType::F32) return say("tensor cores may round the factors to TF32");
  return math == ConvMath::TensorOp ? say("tensor cores may be used") : say("tensor cores are not asked for");
}

Descriptor convolutionDescriptor(const ConvCall& call, ConvMath math) {
  return {"convDesc",
          {{"pad_h, pad_w", pair(call.padH, call.padW), say("zeros around the image")},
           {"u, v", pair(call.strideH, call.strideW), say("the filter's step, down and across")},
           {"dilation_h, dilation_w", pair(call.dilationH, call.dilationW), say("the distance between its taps")},
           {"mode", call.flipFilter ? "CUDNN_CONVOLUTION" : "CUDNN_CROSS_CORRELATION",
            call.flipFilter ? say("the filter is flipped") : say("the filter is not flipped")},
           {"computeType", dataTypeConstant(call.accumulator),
            say("products are added up in %1", nameOf(call.accumulator))},
           number("groupCount", call.groups, say("independent groups of channels")),
           {"mathType", constantOf(math), meaningOf(math, call.type)}}};
}

std::vector<Descriptor> descriptorsOf(const ConvCall& call, ConvMath math) {
  const ConvShapes shapes = shapesOf(call);
  std::vector<Descriptor> descriptors{
      tensorDescriptor("xDesc", call, "n, c, h, w", shapes.x, say("images, channels, height, width")),
      tensorDescriptor("wDesc", call, "k, c, h, w", shapes.filter,
                       call.pitfall == ConvPitfall::FilterOrder ? say("wrong on purpose: C is given before K")
                                                                : say("filters, channels of a group, height, width")),
      convolutionDescriptor(call, math),
      tensorDescriptor("yDesc", call, "n, c, h, w", shapes.y,
                       call.pitfall == ConvPitfall::OutputChannels ? say("wrong on purpose: C channels, not K")
                                                                   : say("images, filters, height, width"))};
  if (call.biasRelu) {
    descriptors.push_back(tensorDescriptor("biasDesc", call, "n, c, h, w", shapes.bias, say("one value a filter")));
  }
  return descriptors;
}

Text howChosen(ConvAlgorithm asked) {
  if (asked == ConvAlgorithm::Heuristic) return say("the first that works in the heuristic's ranking");
  return asked == ConvAlgorithm::Search ? say("the fastest, as measured") : say("as you chose");
}

Blame missingAlgorithm(const ConvCall& call, ConvAlgorithm algorithm) {
  return {"algorithm", say("cuDNN has no %1 for %2, added up in %3, with these parameters.", nameOf(algorithm),
                           nameOf(call.type), nameOf(call.accumulator))};
}

/// The documented limits of the algorithms that transform the image.
std::optional<Blame> transformRule(const ConvCall& call, ConvAlgorithm algorithm) {
  const std::string_view name = nameOf(algorithm);
  const bool square = call.r == call.s;
  if (algorithm == ConvAlgorithm::Winograd && !(square && call.r == 3)) {
    return Blame{call.r == 3 ? "s" : "r", say("%1 needs a 3 × 3 filter, not %2 × %3.", name, call.r, call.s)};
  }
  if (algorithm == ConvAlgorithm::WinogradNonfused && !(square && (call.r == 3 || call.r == 5))) {
    return Blame{"r", say("%1 needs a 3 × 3 or 5 × 5 filter, not %2 × %3.", name, call.r, call.s)};
  }
  if (call.dilationH != 1 || call.dilationW != 1) {
    return Blame{call.dilationH != 1 ? "dilation_h" : "dilation_w", say("%1 needs dilations of 1.", name)};
  }
  const int longest = algorithm == ConvAlgorithm::FftTiling ? 2 : 1;
  if (std::max(call.strideH, call.strideW) > longest) {
    return Blame{call.strideH > longest ? "stride_h" : "stride_w",
                 longest == 1 ? say("%1 needs strides of 1.", name) : say("%1 needs strides of 1 or 2.", name)};
  }
  if (algorithm != ConvAlgorithm::Fft && algorithm != ConvAlgorithm::FftTiling) return std::nullopt;
  if (call.padH >= call.r || call.padW >= call.s) {
    return Blame{call.padH >= call.r ? "pad_h" : "pad_w",
                 say("%1 needs padding that is smaller than the filter.", name)};
  }
  const int height = call.h + 2 * call.padH, width = call.w + 2 * call.padW;
  if (algorithm == ConvAlgorithm::Fft && std::max(height, width) > 256) {
    return Blame{height > 256 ? "h" : "w",
                 say("%1 takes padded images of up to 256 × 256, not %2 × %3.", name, height, width)};
  }
  return std::nullopt;
}

}  // namespace

std::string dataTypeConstant(DataType type) {
  switch (type) {
    case DataType::F64: return "CUDNN_DATA_DOUBLE";
    case DataType::F16: return "CUDNN_DATA_HALF";
    case DataType::BF16: return "CUDNN_DATA_BFLOAT16";
    default: return "CUDNN_DATA_FLOAT";
  }
}

std::string mathModeOf(const GemmCall& call) {
  if (sizeOf(call.type) == 2) return "CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION";
  return call.tf32 ? "CUBLAS_TF32_TENSOR_OP_MATH" : "CUBLAS_DEFAULT_MATH";
}

std::string constantOf(ConvMath math) { return constant("CUDNN_", nameOf(math)) + "_MATH"; }

LibraryCall describe(const GemmCall& call, Tensors tensors) {
  LibraryCall described = blasCall(
      call.type, "gemm", say("its math mode is %1", mathModeOf(call)),
      {transposition("transa", call.transA, "A"), transposition("transb", call.transB, "B"),
       number("m", call.m, say("rows of op(A) and of C")), number("n", call.n, say("columns of op(B) and of C")),
       number("k", call.k, say("columns of op(A), and rows of op(B)")),
       number("alpha", call.alpha, say("scales op(A) · op(B)")),
       matrix("A", call.a, tensors, call.transA, call.m, call.k), leading("lda", call.lda, "A"),
       matrix("B", call.b, tensors, call.transB, call.k, call.n), leading("ldb", call.ldb, "B"),
       oldResultFactor("beta", call.beta, "C"), result(call.c, tensors, call.m, call.n),
       leading("ldc", call.ldc, "C")});
  if (sizeOf(call.type) == 2) addTypes(described, call.type);
  return described;
}

LibraryCall describe(const GeamCall& call, Tensors tensors) {
  return blasCall(
      call.type, "geam", say("from cublasCreate"),
      {transposition("transa", call.transA, "A"), transposition("transb", call.transB, "B"),
       number("m", call.m, say("rows of op(A), op(B) and C")),
       number("n", call.n, say("columns of op(A), op(B) and C")), number("alpha", call.alpha, say("scales op(A)")),
       matrix("A", call.a, tensors, call.transA, call.m, call.n), leading("lda", call.lda, "A"),
       number("beta", call.beta, say("scales op(B)")), matrix("B", call.b, tensors, call.transB, call.m, call.n),
       leading("ldb", call.ldb, "B"), result(call.c, tensors, call.m, call.n), leading("ldc", call.ldc, "C")});
}

LibraryCall describe(const GemvCall& call, Tensors tensors) {
  const bool transposed = call.transA != Transpose::None;
  return blasCall(
      call.type, "gemv", say("from cublasCreate"),
      {transposition("trans", call.transA, "A"), number("m", call.m, say("rows of A as it is stored")),
       number("n", call.n, say("columns of A as it is stored")), number("alpha", call.alpha, say("scales op(A) · x")),
       matrix("A", call.a, tensors, Transpose::None, call.m, call.n), leading("lda", call.lda, "A"),
       pointer("x", call.x, tensors, say("%1 values", transposed ? call.m : call.n)),
       number("incx", call.incX, say("elements from one value of %1 to the next", "x")),
       oldResultFactor("beta", call.beta, "y"),
       pointer("y", call.y, tensors, say("the result: %1 values", transposed ? call.n : call.m)),
       number("incy", call.incY, say("elements from one value of %1 to the next", "y"))});
}

ConvShapes shapesOf(const ConvCall& call) {
  ConvShapes shapes{.x = {call.n, call.c, call.h, call.w},
                    .filter = {call.k, call.c / call.groups, call.r, call.s},
                    .bias = {1, call.k, 1, 1},
                    .y = {call.n, call.k, call.p, call.q}};
  if (call.pitfall == ConvPitfall::OutputChannels) shapes.y[1] = call.c;
  if (call.pitfall == ConvPitfall::FilterOrder) std::swap(shapes.filter[0], shapes.filter[1]);
  return shapes;
}

LibraryCall describe(const ConvCall& call, Tensors tensors, const std::optional<ConvMethod>& method,
                     std::int64_t workspaceBytes) {
  std::vector<CallArgument> arguments{
      {"handle", "handle", say("from cudnnCreate")},
      number(call.biasRelu ? "alpha1" : "alpha", call.alpha, say("scales the convolution")),
      pointer("xDesc, x", call.x, tensors, say("the images")),
      pointer("wDesc, w", call.filter, tensors, say("the filters")),
      {"convDesc", "convDesc", say("how the filters move over the images")},
      {"algo", method ? constant("CUDNN_CONVOLUTION_FWD_ALGO_", nameOf(method->algorithm)) : "",
       method ? howChosen(call.algorithm) : say("none was chosen")},
      {"workSpace, bytes", method ? std::to_string(workspaceBytes) : "",
       say("scratch memory that the algorithm asks for")},
      oldResultFactor(call.biasRelu ? "alpha2" : "beta", call.beta, "y")};
  if (call.biasRelu) {
    arguments.push_back(pointer("zDesc, z", call.y, tensors, say("what alpha2 scales")));
    arguments.push_back(pointer("biasDesc, bias", call.bias, tensors, say("added to each filter's outputs")));
    arguments.push_back({"activationDesc", "CUDNN_ACTIVATION_RELU", say("negative sums become 0")});
  }
  arguments.push_back(pointer("yDesc, y", call.y, tensors, say("the result")));
  return {call.biasRelu ? "cudnnConvolutionBiasActivationForward" : "cudnnConvolutionForward", "CUDNN_STATUS_SUCCESS",
          std::move(arguments), descriptorsOf(call, method ? method->math : call.math)};
}

std::optional<Blame> brokenRule(const ConvCall& call, ConvAlgorithm algorithm) {
  if (algorithm < ConvAlgorithm::Gemm) return std::nullopt;
  const std::string_view name = nameOf(algorithm);
  if (algorithm == ConvAlgorithm::Direct)
    return Blame{"algorithm", say("cuDNN names direct but does not implement it.")};
  if (algorithm != ConvAlgorithm::Gemm) {
    if (auto rule = transformRule(call, algorithm)) return rule;
  }
  if (call.layout == ConvLayout::Nhwc) {
    return Blame{"layout", say("cuDNN has no %1 for %2 in NHWC at these sizes; try NCHW.", name, nameOf(call.type))};
  }
  // As on an H100.
  const bool lacksType =
      algorithm != ConvAlgorithm::Gemm &&
      (call.type == DataType::F64 || (call.type == DataType::BF16 && algorithm != ConvAlgorithm::WinogradNonfused));
  if (lacksType || algorithm == ConvAlgorithm::Winograd) return missingAlgorithm(call, algorithm);
  return std::nullopt;
}

Blame blame(const ConvCall& call, ConvAlgorithm algorithm) {
  if (call.pitfall == ConvPitfall::OutputChannels && call.c != call.k) {
    return {"pitfall",
            say("The output has a channel for each filter, K = %1, but its descriptor says C = %2.", call.k, call.c)};
  }
  if (call.pitfall == ConvPitfall::FilterOrder && call.c / call.groups != call.k) {
    return {"pitfall",
            say("A filter's descriptor takes K = %1 first and then C = %2, but was given them the other way round.",
                call.k, call.c / call.groups)};
  }
  if (call.accumulator == DataType::F16 && call.type != DataType::F16) {
    return {"accumulate", say("Only f16 tensors can be added up in f16, and these are %1.", nameOf(call.type))};
  }
  if (auto rule = brokenRule(call, algorithm)) return *rule;
  if (algorithm > ConvAlgorithm::Search) return missingAlgorithm(call, algorithm);
  if (call.biasRelu) {
    return {"epilogue", say("cuDNN has no fused bias and ReLU for %1 in %2 with these parameters.", nameOf(call.type),
                            constant("", nameOf(call.layout)))};
  }
  return {"dtype", say("None of cuDNN's algorithms takes %1, added up in %2, with these parameters.", nameOf(call.type),
                       nameOf(call.accumulator))};
}

LibraryRefusal refusalOf(const LibraryError& error, LibraryCall call, const Blame& blame) {
  call.status = error.what();
  const bool aboutTheCall =
      call.status.find("BAD_PARAM") != std::string::npos || call.status.find("NOT_SUPPORTED") != std::string::npos;
  if (aboutTheCall && !blame.rule.empty()) {
    Text message =
        say("%1 answered %2 because of the setting “%3”. %4", error.function, call.status, blame.parameter, blame.rule);
    return {std::move(message), Culprit::named(blame.parameter), std::move(call)};
  }
  Text message = error.explanation.empty() ? say("%1 answered %2.", error.function, call.status)
                                           : say("%1 answered %2: %3", error.function, call.status, error.explanation);
  return {std::move(message), Culprit::Implementation, std::move(call)};
}

}  // namespace warpglass::gpu
