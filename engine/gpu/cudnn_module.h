// What the files of cuDNN's module share.
#pragma once

#include <cudnn.h>

#include <map>

#include "library/library_interface.h"

namespace warpglass::gpu {

inline void check(cudnnStatus_t status, const char* function) {
  if (status == CUDNN_STATUS_SUCCESS) return;
  std::array<char, 1024> explanation{};
  cudnnGetLastErrorString(explanation.data(), explanation.size());
  throw LibraryError(function, cudnnGetErrorString(status), explanation.data());
}

inline cudnnDataType_t dataType(DataType type) {
  switch (type) {
    case DataType::F32: return CUDNN_DATA_FLOAT;
    case DataType::F64: return CUDNN_DATA_DOUBLE;
    case DataType::F16: return CUDNN_DATA_HALF;
    case DataType::BF16: return CUDNN_DATA_BFLOAT16;
    default: return CUDNN_DATA_INT32;
  }
}

/// cuDNN reads alpha and beta as doubles for f64 tensors, and as floats for all others.
class Factor {
 public:
  Factor(double value, DataType type)
      : wide_(value), narrow_(static_cast<float>(value)), isWide_(type == DataType::F64) {}
  const void* address() const { return isWide_ ? static_cast<const void*>(&wide_) : &narrow_; }
  cudnnBackendAttributeType_t type() const { return isWide_ ? CUDNN_TYPE_DOUBLE : CUDNN_TYPE_FLOAT; }

 private:
  double wide_;
  float narrow_;
  bool isWide_;
};

class Handles {
 public:
  cudnnHandle_t of(int device) {
    if (!handles_.contains(device)) {
      cudnnHandle_t created = nullptr;
      check(cudnnCreate(&created), "cudnnCreate");
      handles_[device] = created;
    }
    return handles_[device];
  }

 private:
  std::map<int, cudnnHandle_t> handles_;
};

}  // namespace warpglass::gpu
