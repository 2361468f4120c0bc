// The algorithms that cuBLASLt offers for a product.
#include <cublasLt.h>

#include <algorithm>
#include <map>
#include <span>

#include "library/offers.h"

namespace warpglass::gpu {
namespace {

constexpr std::uint64_t kMostWorkspaceBytes = 256 << 20;
constexpr int kMostRanked = 64, kMostOfOneAlgorithm = 4, kMostAlgorithms = 128;

using Names = std::map<std::int64_t, const char*>;
const Names kTiles{
#include "tiles.inc"
};
const Names kStages{
#include "stages.inc"
};
const Names kClusters{
#include "clusters.inc"
};
const Names kReductions{{CUBLASLT_REDUCTION_SCHEME_NONE, "NONE"},
                        {CUBLASLT_REDUCTION_SCHEME_INPLACE, "INPLACE"},
                        {CUBLASLT_REDUCTION_SCHEME_COMPUTE_TYPE, "COMPUTE_TYPE"},
                        {CUBLASLT_REDUCTION_SCHEME_OUTPUT_TYPE, "OUTPUT_TYPE"}};

void checkLt(cublasStatus_t status, const char* function) {
  if (status != CUBLAS_STATUS_SUCCESS) {
    throw LibraryError(function, cublasLtGetStatusName(status), cublasLtGetStatusString(status));
  }
}

cudaDataType elementType(DataType type) {
  switch (type) {
    case DataType::F64: return CUDA_R_64F;
    case DataType::F16: return CUDA_R_16F;
    case DataType::BF16: return CUDA_R_16BF;
    default: return CUDA_R_32F;
  }
}

/// A call in cuBLASLt's descriptors, which are plain values.
class Product {
 public:
  Product(cublasLtHandle_t handle, const GemmCall& call, const BlasOperands& operands)
      : handle_(handle),
        call_(call),
        operands_(operands),
        elements_(elementType(call.type)),
        factors_(call.type == DataType::F64 ? CUDA_R_64F : CUDA_R_32F),
        compute_(call.type == DataType::F64 ? CUBLAS_COMPUTE_64F
                 : call.tf32                ? CUBLAS_COMPUTE_32F_FAST_TF32
                                            : CUBLAS_COMPUTE_32F) {
    checkLt(cublasLtMatmulDescInit(&operation_, compute_, factors_), "cublasLtMatmulDescInit");
    describe(a_, call.m, call.k, call.lda, call.transA, CUBLASLT_MATMUL_DESC_TRANSA);
    describe(b_, call.k, call.n, call.ldb, call.transB, CUBLASLT_MATMUL_DESC_TRANSB);
    checkLt(cublasLtMatrixLayoutInit(&c_, elements_, call.m, call.n, call.ldc), "cublasLtMatrixLayoutInit");
  }

  std::vector<cublasLtMatmulHeuristicResult_t> ranked() {
    std::vector<cublasLtMatmulHeuristicResult_t> all;
    ask(CUBLASLT_SEARCH_BEST_FIT, std::vector<cublasLtMatmulHeuristicResult_t>(kMostRanked), all);
    std::array<int, kMostAlgorithms> ids{};
    int count = 0;
    if (cublasLtMatmulAlgoGetIds(handle_, compute_, factors_, elements_, elements_, elements_, elements_,
                                 kMostAlgorithms, ids.data(), &count) != CUBLAS_STATUS_SUCCESS) {
      return all;
    }
    for (const int id : std::span(ids).first(count)) {
      cublasLtMatmulHeuristicResult_t start{};
      if (cublasLtMatmulAlgoInit(handle_, compute_, factors_, elements_, elements_, elements_, elements_, id,
                                 &start.algo) == CUBLAS_STATUS_SUCCESS) {
        ask(CUBLASLT_SEARCH_LIMITED_BY_ALGO_ID, std::vector(kMostOfOneAlgorithm, start), all);
      }
    }
    return all;
  }

  void multiply(const cublasLtMatmulHeuristicResult_t& way, std::byte* workspace, cudaStream_t stream) {
    const auto with = [&](auto alpha, auto beta) {
      return cublasLtMatmul(handle_, &operation_, &alpha, operands_.first, &a_, operands_.second, &b_, &beta,
                            operands_.result, &c_, operands_.result, &c_, &way.algo, workspace, way.workspaceSize,
                            stream);
    };
    checkLt(factors_ == CUDA_R_64F ? with(call_.alpha, call_.beta)
                                   : with(static_cast<float>(call_.alpha), static_cast<float>(call_.beta)),
            "cublasLtMatmul");
  }

 private:
  /// Of a matrix that is `rows` × `columns` after its transposition.
  void describe(cublasLtMatrixLayoutOpaque_t& layout, int rows, int columns, int leading, Transpose transpose,
                cublasLtMatmulDescAttributes_t attribute) {
    const cublasOperation_t taken = transpose == Transpose::None ? CUBLAS_OP_N : CUBLAS_OP_T;
    if (taken == CUBLAS_OP_T) std::swap(rows, columns);
    checkLt(cublasLtMatrixLayoutInit(&layout, elements_, rows, columns, leading), "cublasLtMatrixLayoutInit");
    checkLt(cublasLtMatmulDescSetAttribute(&operation_, attribute, &taken, sizeof taken),
            "cublasLtMatmulDescSetAttribute");
  }

  /// An algorithm that cannot take the product gives a status, and so adds nothing.
  void ask(std::uint32_t mode, std::vector<cublasLtMatmulHeuristicResult_t> room,
           std::vector<cublasLtMatmulHeuristicResult_t>& all) {
    cublasLtMatmulPreferenceOpaque_t preference{};
    checkLt(cublasLtMatmulPreferenceInit(&preference), "cublasLtMatmulPreferenceInit");
    const auto prefer = [&](cublasLtMatmulPreferenceAttributes_t attribute, auto value) {
      checkLt(cublasLtMatmulPreferenceSetAttribute(&preference, attribute, &value, sizeof value),
              "cublasLtMatmulPreferenceSetAttribute");
    };
    prefer(CUBLASLT_MATMUL_PREF_SEARCH_MODE, mode);
    prefer(CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES, kMostWorkspaceBytes);
    if (elements_ != factors_) {
      prefer(CUBLASLT_MATMUL_PREF_REDUCTION_SCHEME_MASK, std::uint32_t{CUBLASLT_REDUCTION_SCHEME_COMPUTE_TYPE});
    }
    int count = 0;
    if (cublasLtMatmulAlgoGetHeuristic(handle_, &operation_, &a_, &b_, &c_, &c_, &preference,
                                       static_cast<int>(room.size()), room.data(), &count) == CUBLAS_STATUS_SUCCESS) {
      std::copy_if(room.begin(), room.begin() + count, std::back_inserter(all),
                   [](const auto& way) { return way.state == CUBLAS_STATUS_SUCCESS; });
    }
  }

  cublasLtHandle_t handle_;
  GemmCall call_;
  BlasOperands operands_;
  cudaDataType elements_, factors_;
  cublasComputeType_t compute_;
  cublasLtMatmulDescOpaque_t operation_{};
  cublasLtMatrixLayoutOpaque_t a_{}, b_{}, c_{};
};

class Algorithm final : public Routine {
 public:
  Algorithm(std::shared_ptr<Product> product, const cublasLtMatmulHeuristicResult_t& way)
      : product_(std::move(product)), way_(way) {}

  std::int64_t workspaceBytes() const override { return static_cast<std::int64_t>(way_.workspaceSize); }
  void run(std::byte* workspace, cudaStream_t stream) override { product_->multiply(way_, workspace, stream); }

 private:
  std::shared_ptr<Product> product_;
  cublasLtMatmulHeuristicResult_t way_;
};

template <class Number = std::int32_t>
Offer::Setting settingOf(const cublasLtMatmulAlgo_t& algorithm, const char* name,
                         cublasLtMatmulAlgoConfigAttributes_t attribute, const Names& names = {}) {
  Number value = 0;
  std::size_t written = 0;
  checkLt(cublasLtMatmulAlgoConfigGetAttribute(&algorithm, attribute, &value, sizeof value, &written),
          "cublasLtMatmulAlgoConfigGetAttribute");
  return {name, value, names.contains(value) ? names.at(value) : ""};
}

bool mayUseTensorCores(const cublasLtMatmulAlgo_t& algorithm) {
  cublasLtNumericalImplFlags_t flags = 0;
  std::size_t written = 0;
  return cublasLtMatmulAlgoCapGetAttribute(&algorithm, CUBLASLT_ALGO_CAP_NUMERICAL_IMPL_FLAGS, &flags, sizeof flags,
                                           &written) != CUBLAS_STATUS_SUCCESS ||
         (flags & CUBLASLT_NUMERICAL_IMPL_FLAGS_TENSOR_OP_MASK) != 0;
}

Offer offerOf(const cublasLtMatmulAlgo_t& algorithm) {
  const Offer::Setting id = settingOf(algorithm, "ID", CUBLASLT_ALGO_CONFIG_ID),
                       tile = settingOf(algorithm, "TILE_ID", CUBLASLT_ALGO_CONFIG_TILE_ID, kTiles),
                       splits = settingOf(algorithm, "SPLITK_NUM", CUBLASLT_ALGO_CONFIG_SPLITK_NUM),
                       reduction =
                           settingOf(algorithm, "REDUCTION_SCHEME", CUBLASLT_ALGO_CONFIG_REDUCTION_SCHEME, kReductions);
  return {.name = "algo " + std::to_string(id.value) + (tile.value == 0 ? "" : ", " + tile.spelt) +
                  (splits.value > 1 ? ", split " + std::to_string(splits.value) : ""),
          .settings = {id, tile, settingOf(algorithm, "STAGES_ID", CUBLASLT_ALGO_CONFIG_STAGES_ID, kStages),
                       settingOf<std::uint16_t>(algorithm, "CLUSTER_SHAPE_ID", CUBLASLT_ALGO_CONFIG_CLUSTER_SHAPE_ID,
                                                kClusters),
                       splits, reduction,
                       settingOf<std::uint16_t>(algorithm, "INNER_SHAPE_ID", CUBLASLT_ALGO_CONFIG_INNER_SHAPE_ID),
                       settingOf(algorithm, "CTA_SWIZZLING", CUBLASLT_ALGO_CONFIG_CTA_SWIZZLING),
                       settingOf(algorithm, "CUSTOM_OPTION", CUBLASLT_ALGO_CONFIG_CUSTOM_OPTION)},
          .tensorCores = mayUseTensorCores(algorithm),
          .narrowsSums = reduction.value == CUBLASLT_REDUCTION_SCHEME_INPLACE ||
                         reduction.value == CUBLASLT_REDUCTION_SCHEME_OUTPUT_TYPE};
}

class CublasLt final : public BlasOffers {
 public:
  std::vector<Offer> of(const GemmCall& call, const BlasOperands& operands, int device) override {
    cublasLtHandle_t& handle = handles_[device];
    if (handle == nullptr) checkLt(cublasLtCreate(&handle), "cublasLtCreate");
    const auto product = std::make_shared<Product>(handle, call, operands);
    std::vector<Offer> offers;
    for (const cublasLtMatmulHeuristicResult_t& way : product->ranked()) {
      offers.push_back(offerOf(way.algo));
      offers.back().prepare = [product, way] { return std::make_unique<Algorithm>(product, way); };
    }
    return offers;
  }

 private:
  std::map<int, cublasLtHandle_t> handles_;
};

}  // namespace
}  // namespace warpglass::gpu

warpglass::gpu::BlasOffers* warpglassBlasOffers() {
  static auto* const offers = new warpglass::gpu::CublasLt;
  return offers;
}
