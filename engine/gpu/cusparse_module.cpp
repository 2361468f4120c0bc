// The only code that calls cuSPARSE.
#include <cusparse.h>

#include <map>

#include "library/library_interface.h"

namespace warpglass::gpu {
namespace {

void check(cusparseStatus_t status, const char* function) {
  if (status != CUSPARSE_STATUS_SUCCESS) {
    throw LibraryError(function, cusparseGetErrorName(status), cusparseGetErrorString(status));
  }
}

using SparseMatrix = std::unique_ptr<cusparseSpMatDescr, decltype(&cusparseDestroySpMat)>;
using DenseVector = std::unique_ptr<cusparseDnVecDescr, decltype(&cusparseDestroyDnVec)>;

SparseMatrix describeMatrix(const SpmvCall& call, const SpmvOperands& operands) {
  cusparseSpMatDescr_t matrix = nullptr;
  check(
      cusparseCreateCsr(&matrix, call.rows, call.columns, call.entries, operands.starts, operands.indices,
                        operands.values, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F),
      "cusparseCreateCsr");
  return {matrix, cusparseDestroySpMat};
}

DenseVector describeVector(int elements, std::byte* start) {
  cusparseDnVecDescr_t vector = nullptr;
  check(cusparseCreateDnVec(&vector, elements, start, CUDA_R_32F), "cusparseCreateDnVec");
  return {vector, cusparseDestroyDnVec};
}

class Spmv final : public Routine {
 public:
  Spmv(const SpmvCall& call, const SpmvOperands& operands, cusparseHandle_t handle)
      : handle_(handle),
        a_(describeMatrix(call, operands)),
        x_(describeVector(call.columns, operands.x)),
        y_(describeVector(call.rows, operands.y)) {
    // The handle outlives each run's streams, so it must not be left on one of them for a query.
    check(cusparseSetStream(handle_, nullptr), "cusparseSetStream");
    check(with(cusparseSpMV_bufferSize, &bytes_), "cusparseSpMV_bufferSize");
  }

  std::int64_t workspaceBytes() const override { return static_cast<std::int64_t>(bytes_); }

  void run(std::byte* workspace, cudaStream_t stream) override {
    check(cusparseSetStream(handle_, stream), "cusparseSetStream");
    check(with(cusparseSpMV, workspace), "cusparseSpMV");
  }

 private:
  template <class Function, class Last>
  cusparseStatus_t with(Function function, Last last) {
    const float alpha = 1, beta = 0;
    return function(handle_, CUSPARSE_OPERATION_NON_TRANSPOSE, &alpha, a_.get(), x_.get(), &beta, y_.get(), CUDA_R_32F,
                    CUSPARSE_SPMV_ALG_DEFAULT, last);
  }

  cusparseHandle_t handle_;
  SparseMatrix a_;
  DenseVector x_, y_;
  std::size_t bytes_ = 0;
};

class Cusparse final : public Sparse {
 public:
  std::string version() const override {
    std::string text;
    for (const libraryPropertyType part : {MAJOR_VERSION, MINOR_VERSION, PATCH_LEVEL}) {
      int number = 0;
      check(cusparseGetProperty(part, &number), "cusparseGetProperty");
      text += (text.empty() ? "" : ".") + std::to_string(number);
    }
    return text;
  }

  std::unique_ptr<Routine> prepare(const SpmvCall& call, const SpmvOperands& operands, int device) override {
    cusparseHandle_t& handle = handles_[device];
    if (handle == nullptr) check(cusparseCreate(&handle), "cusparseCreate");
    return std::make_unique<Spmv>(call, operands, handle);
  }

 private:
  std::map<int, cusparseHandle_t> handles_;
};

}  // namespace
}  // namespace warpglass::gpu

warpglass::gpu::Sparse* warpglassSparse() {
  static auto* const sparse = new warpglass::gpu::Cusparse;
  return sparse;
}
