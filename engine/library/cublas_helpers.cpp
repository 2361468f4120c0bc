// cuBLAS's handles, settings, statuses and copies.
#include <algorithm>
#include <array>

#include "library/cublas.h"

namespace warpglass::library {
namespace cublas {
namespace {

constexpr int kMajorVersion = 13;

struct StatusWords {
  int status;
  std::string_view name, meaning;
};

StatusWords wordsFor(int status) {
  static constexpr std::array<StatusWords, 10> kAll{{
      {0, "CUBLAS_STATUS_SUCCESS", "success"},
      {1, "CUBLAS_STATUS_NOT_INITIALIZED", "the library was not initialized"},
      {3, "CUBLAS_STATUS_ALLOC_FAILED", "the resource allocation failed"},
      {7, "CUBLAS_STATUS_INVALID_VALUE", "an unsupported value or parameter was passed to the function"},
      {8, "CUBLAS_STATUS_ARCH_MISMATCH", "the function requires an architectural feature absent from the device"},
      {11, "CUBLAS_STATUS_MAPPING_ERROR", "an access to GPU memory space failed"},
      {13, "CUBLAS_STATUS_EXECUTION_FAILED", "the function failed to launch on the GPU"},
      {14, "CUBLAS_STATUS_INTERNAL_ERROR", "an internal operation failed"},
      {15, "CUBLAS_STATUS_NOT_SUPPORTED", "the requested functionality is not supported"},
      {16, "CUBLAS_STATUS_LICENSE_ERROR", "the license check failed"},
  }};
  const auto found = std::ranges::find(kAll, status, &StatusWords::status);
  return found != kAll.end() ? *found : StatusWords{status, "unrecognized status", "unrecognized status"};
}

template <class Value>
void give(Caller& caller, const char* name, Address to, const Value& value) {
  if (to == 0) fail(InvalidValue, say("%1 is null.", name));
  writeValue(caller, to, value);
}

void addHandles(Functions& functions, const std::shared_ptr<Library>& library) {
  functions.add("cublasCreate_v2", [=](Caller& caller, Address to) { give(caller, "handle", to, library->add({})); });
  functions.add("cublasDestroy_v2", [=](Caller& caller, Address handle) {
    caller.wait(handleOf(*library, handle).stream);
    library->erase(handle);
  });
  functions.add("cublasSetStream_v2",
                [=](Caller&, Address handle, Address stream) { handleOf(*library, handle).stream = stream; });
  functions.add("cublasGetStream_v2", [=](Caller& caller, Address handle, Address to) {
    give(caller, "streamId", to, handleOf(*library, handle).stream);
  });
  functions.add("cublasSetWorkspace_v2", [=](Caller&, Address handle, Address workspace, std::uint64_t) {
    handleOf(*library, handle);
    if (workspace % 256 != 0) fail(InvalidValue, say("The workspace must begin at a multiple of 256 bytes."));
  });

  const auto addSetting = [&](const std::string& name, int Handle::* setting, bool (*isValid)(int)) {
    functions.add("cublasSet" + name, [=](Caller&, Address handle, int mode) {
      Handle& settings = handleOf(*library, handle);
      if (!isValid(mode)) fail(InvalidValue, say("%1 is none of its modes.", mode));
      settings.*setting = mode;
    });
    functions.add("cublasGet" + name, [=](Caller& caller, Address handle, Address to) {
      give(caller, "mode", to, handleOf(*library, handle).*setting);
    });
  };
  const auto isOffOrOn = [](int mode) { return mode == 0 || mode == 1; };
  addSetting("PointerMode_v2", &Handle::pointerMode, isOffOrOn);
  addSetting("AtomicsMode", &Handle::atomics, isOffOrOn);
  addSetting("MathMode", &Handle::math, [](int) { return true; });

  functions.add("cublasGetVersion_v2",
                [](Caller& caller, Address, Address to) { give(caller, "version", to, kMajorVersion * 10'000); });
  functions.add("cublasGetProperty",
                [](Caller& caller, int part, Address to) { give(caller, "value", to, part == 0 ? kMajorVersion : 0); });
  functions.add("cublasGetStatusName",
                [](Caller& caller, int status) { return Returned{caller.keep(wordsFor(status).name)}; });
  functions.add("cublasGetStatusString",
                [](Caller& caller, int status) { return Returned{caller.keep(wordsFor(status).meaning)}; });
}

/// A vector is a matrix of one row, whose leading dimension is the increment.
void copyMatrix(Caller& caller, Copy copy, int rows, int columns, int bytes, Address from, int fromStep, Address to,
                int toStep) {
  if (rows < 0 || columns < 0 || bytes <= 0 || fromStep <= 0 || toStep <= 0) {
    fail(InvalidValue, say("The sizes cannot be negative, and the element's size and both steps must be above 0."));
  }
  if (rows == 0 || columns == 0) return;
  copy.to = to;
  copy.from = from;
  copy.toPitchBytes = std::int64_t{toStep} * bytes;
  copy.fromPitchBytes = std::int64_t{fromStep} * bytes;
  copy.rowBytes = std::int64_t{rows} * bytes;
  copy.rows = columns;
  if (columns == 1 || (fromStep == rows && toStep == rows)) {
    copy.rowBytes = copy.toPitchBytes = copy.fromPitchBytes = saturatingProduct({copy.rowBytes, columns});
    copy.rows = 1;
  }
  if (!caller.copy(copy)) {
    fail(MappingError, say("The copy of %1 × %2 values of %3 bytes does not fit the memory that it was given.", rows,
                           columns, bytes));
  }
}

void addCopies(Functions& functions, const std::string& name, Copy::Direction direction) {
  functions.add(name + "Vector", [=](Caller& caller, int n, int bytes, Address x, int incx, Address y, int incy) {
    copyMatrix(caller, {direction}, 1, n, bytes, x, incx, y, incy);
  });
  functions.add(name + "Matrix", [=](Caller& caller, int m, int n, int bytes, Address a, int lda, Address b, int ldb) {
    copyMatrix(caller, {direction}, m, n, bytes, a, lda, b, ldb);
  });
  functions.add(name + "VectorAsync", [=](Caller& caller, int n, int bytes, Address x, int incx, Address y, int incy,
                                          Address stream) {
    copyMatrix(caller, {.direction = direction, .stream = stream, .waits = false}, 1, n, bytes, x, incx, y, incy);
  });
  functions.add(name + "MatrixAsync", [=](Caller& caller, int m, int n, int bytes, Address a, int lda, Address b,
                                          int ldb, Address stream) {
    copyMatrix(caller, {.direction = direction, .stream = stream, .waits = false}, m, n, bytes, a, lda, b, ldb);
  });
}

void addAll(Functions& functions) {
  const auto library = std::make_shared<Library>(1);
  addHandles(functions, library);
  addCopies(functions, "cublasSet", Copy::Direction::ToDevice);
  addCopies(functions, "cublasGet", Copy::Direction::ToHost);
  Routines routines(functions, library);
  addVectorRoutines(routines);
  addGeneralRoutines(routines);
  addStructuredRoutines(routines);
}

}  // namespace
}  // namespace cublas

Family cublasFamily() {
  return {"cublas", cublas::NotSupported, cublas::ExecutionFailed,
          [](int status) { return cublas::wordsFor(status).name; }, cublas::addAll};
}

}  // namespace warpglass::library
