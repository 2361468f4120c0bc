// Calls to cuBLAS and cuDNN, as plain values.
#pragma once

#include <cstddef>
#include <cstdint>

#include "warpglass/data_type.h"

namespace warpglass {

/// A place in one of a plan's tensors.
struct Pointer {
  std::size_t tensor = 0;
  std::int64_t offsetBytes = 0;
};

enum class Transpose { None, Transposed, Conjugated };
WARPGLASS_NAMES(Transpose, "n", "t", "c")

// BLAS calls are column-major, with their arguments just as the library gets them.

struct GemmCall {
  DataType type = DataType::F32;
  Transpose transA = Transpose::None, transB = Transpose::None;
  int m = 0, n = 0, k = 0;
  double alpha = 1, beta = 0;
  Pointer a, b, c;
  int lda = 0, ldb = 0, ldc = 0;
  bool tf32 = false;
};

struct GeamCall {
  DataType type = DataType::F32;
  Transpose transA = Transpose::None, transB = Transpose::None;
  int m = 0, n = 0;
  double alpha = 1, beta = 1;
  Pointer a, b, c;
  int lda = 0, ldb = 0, ldc = 0;
};

struct GemvCall {
  DataType type = DataType::F32;
  Transpose transA = Transpose::None;
  int m = 0, n = 0;
  double alpha = 1, beta = 0;
  Pointer a, x, y;
  int lda = 0, incX = 1, incY = 1;
};

enum class ConvLayout { Nchw, Nhwc };
WARPGLASS_NAMES(ConvLayout, "nchw", "nhwc")

enum class ConvMath { TensorOp, Default, Fma };
WARPGLASS_NAMES(ConvMath, "tensor-op", "default", "fma")

/// After the first two, these are in the order of cudnnConvolutionFwdAlgo_t.
enum class ConvAlgorithm {
  Heuristic,
  Search,
  ImplicitGemm,
  ImplicitPrecompGemm,
  Gemm,
  Direct,
  Fft,
  FftTiling,
  Winograd,
  WinogradNonfused,
};
WARPGLASS_NAMES(ConvAlgorithm, "heuristic", "search", "implicit-gemm", "implicit-precomp-gemm", "gemm", "direct", "fft",
                "fft-tiling", "winograd", "winograd-nonfused")

enum class ConvPitfall { None, OutputChannels, FilterOrder };
WARPGLASS_NAMES(ConvPitfall, "none", "output-channels", "filter-order")

struct ConvCall {
  DataType type = DataType::F32, accumulator = DataType::F32;
  int n = 1, c = 1, h = 1, w = 1, k = 1, r = 1, s = 1;
  int p = 1, q = 1;  ///< The output's height and width.
  int padH = 0, padW = 0, strideH = 1, strideW = 1, dilationH = 1, dilationW = 1, groups = 1;
  ConvLayout layout = ConvLayout::Nchw;
  bool flipFilter = false;  ///< True convolution, not cross-correlation.
  bool biasRelu = false;
  double alpha = 1, beta = 0;
  ConvMath math = ConvMath::TensorOp;
  ConvAlgorithm algorithm = ConvAlgorithm::Heuristic;
  ConvPitfall pitfall = ConvPitfall::None;
  Pointer x, filter, bias, y;
};

}  // namespace warpglass
