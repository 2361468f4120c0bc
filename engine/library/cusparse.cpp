// cuSPARSE's product of a matrix in compressed rows with a vector, through its generic API.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>

#include "library/cublas.h"

namespace warpglass::library {
namespace {
namespace cusparse {

enum Status { InvalidValue = 3, ExecutionFailed = 6, NotSupported = 10 };

struct StatusWords {
  std::string_view name, meaning;
};

StatusWords wordsFor(int status) {
  static constexpr std::array<StatusWords, 13> kAll{{
      {"CUSPARSE_STATUS_SUCCESS", "success"},
      {"CUSPARSE_STATUS_NOT_INITIALIZED", "initialization error"},
      {"CUSPARSE_STATUS_ALLOC_FAILED", "out of memory"},
      {"CUSPARSE_STATUS_INVALID_VALUE", "invalid value"},
      {"CUSPARSE_STATUS_ARCH_MISMATCH", "architecture mismatch"},
      {"CUSPARSE_STATUS_MAPPING_ERROR", "texture memory mapping error"},
      {"CUSPARSE_STATUS_EXECUTION_FAILED", "kernel launch failure"},
      {"CUSPARSE_STATUS_INTERNAL_ERROR", "internal error"},
      {"CUSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED", "matrix type not supported"},
      {"CUSPARSE_STATUS_ZERO_PIVOT", "zero pivot"},
      {"CUSPARSE_STATUS_NOT_SUPPORTED", "operation not supported"},
      {"CUSPARSE_STATUS_INSUFFICIENT_RESOURCES", "insufficient resources"},
      {"unrecognized error code", "unrecognized error code"},
  }};
  return status >= 0 && status < std::ssize(kAll) ? kAll.at(status) : kAll.back();
}

[[noreturn]] void fail(Status status, Text why) {
  throw Rejection{status == NotSupported ? Answer::Kind::NotSupported : Answer::Kind::Failure, status, std::move(why)};
}

struct Handle {
  Address stream = 0;
  int pointerMode = 0;
};

/// Elements that follow each other in the device's memory.
struct Values {
  DataType type = DataType::F32;
  Address address = 0;
  std::int64_t count = 0;
};

struct SparseMatrix {
  std::int64_t rows = 0, columns = 0, base = 0;
  Values starts, indices, values;
};

struct Library {
  Handles<Handle> handles{8};
  Handles<SparseMatrix> matrices{9};
  Handles<Values> vectors{10};
};

template <class Object>
Object& objectOf(Handles<Object>& all, const char* name, Address handle) {
  Object* found = all.find(handle);
  if (!found) fail(InvalidValue, whyNoObject(name, handle));
  return *found;
}

void requirePointer(const char* name, Address pointer) {
  if (pointer == 0) fail(InvalidValue, say("%1 is null.", name));
}

template <class Value>
void give(Caller& caller, const char* name, Address to, const Value& value) {
  requirePointer(name, to);
  writeValue(caller, to, value);
}

void requireWithin(const char* name, std::int64_t value, std::int64_t most) {
  if (value < 0 || value > most)
    fail(InvalidValue, say("%1 is %2, but it must be from %3 to %4.", name, value, 0, grouped(most)));
}

DataType indexTypeOf(const char* name, int code) {
  if (code == 1) lack(say("Its indices have 16 bits."));
  if (code != 2 && code != 3) fail(InvalidValue, say("%1 is %2, which is no %3.", name, code, "cusparseIndexType_t"));
  return code == 2 ? DataType::I32 : DataType::I64;
}

/// An operand in memory. Its indices come from the program's data, so one beyond it is looked up as a GPU would read
/// it.
class Reached {
 public:
  Reached(Device& device, std::string name, const Values& values, Operand::Use use = Operand::Use::Read)
      : device_(device), name_(std::move(name)), values_(values), use_(use), bytes_(sizeOf(values.type)) {
    const std::int64_t all = saturatingProduct({values.count, bytes_});
    if (all == 0) return;
    first_ = device.reach({name_, use, values.address, bytes_, all, 1, all,
                           say("%1 values of %2", grouped(values.count), nameOf(values.type))});
  }

  std::byte* at(std::int64_t index) const {
    if (index >= 0 && index < values_.count) return first_ + index * bytes_;
    return device_.reach({fmt::format("{}[{}]", name_, index), use_,
                          values_.address + static_cast<Address>(index) * bytes_, bytes_, bytes_, 1, bytes_,
                          say("one value")});
  }
  double operator[](std::int64_t index) const { return loadValue(values_.type, at(index)); }
  /// Kept well within 64 bits, whatever the data.
  std::int64_t index(std::int64_t place) const {
    return static_cast<std::int64_t>(std::clamp((*this)[place], -0x1p53, 0x1p53));
  }

 private:
  Device& device_;
  std::string name_;
  Values values_;
  Operand::Use use_;
  std::int64_t bytes_;
  std::byte* first_ = nullptr;
};

/// y = alpha·op(a)·x + beta·y
struct SparseProduct {
  SparseMatrix a;
  Values x, y;
  bool transposed = false;
  cublas::Factor alpha, beta;

  void operator()(Device& device) const {
    const double scale = alpha.on(device), keep = beta.on(device);
    const Reached starts(device, "csrRowOffsets", a.starts), indices(device, "csrColInd", a.indices);
    const Reached values(device, "csrValues", a.values), in(device, "vecX", x);
    const Reached out(device, "vecY", y, keep == 0 ? Operand::Use::Write : Operand::Use::Update);
    std::vector<double> sums(y.count);
    for (std::int64_t row = 0; row < a.rows; ++row) {
      const std::int64_t end = starts.index(row + 1) - a.base;
      for (std::int64_t entry = starts.index(row) - a.base; entry < end; ++entry) {
        if (entry % 4096 == 0) device.context().throwIfStopped();
        const std::int64_t column = indices.index(entry) - a.base, to = transposed ? column : row;
        const double term = values[entry] * in[transposed ? row : column];
        if (to >= 0 && to < y.count) {
          sums[to] += term;
        } else {
          storeValue(y.type, out.at(to), out[to] + scale * term);
        }
      }
    }
    for (std::int64_t i = 0; i < y.count; ++i)
      storeValue(y.type, out.at(i), scale * sums[i] + (keep == 0 ? 0 : keep * out[i]));
    device.noteMultiplyAdds(static_cast<double>(a.values.count), alpha.type);
  }
};

void requireTypes(const SparseProduct& product, DataType sums) {
  const DataType a = product.a.values.type, x = product.x.type, y = product.y.type;
  if (isInteger(a) || isInteger(sums)) lack(say("It multiplies integers."));
  const bool uniform = a == x && x == y && y == sums && sizeOf(sums) > 2;
  const bool widened = sizeOf(a) == 2 && a == x && sums == DataType::F32 && (y == a || y == sums);
  const bool narrowMatrix = a == DataType::F32 && x == DataType::F64 && y == x && sums == x;
  if (uniform || widened || narrowMatrix) return;
  fail(NotSupported, say("It has no product of a matrix of %1 and a vector of %2 that gives %3 and is added up in %4.",
                         nameOf(a), nameOf(x), nameOf(y), nameOf(sums)));
}

void requireLength(const char* name, const Values& vector, std::int64_t needed, const SparseProduct& product) {
  if (vector.count == needed) return;
  const auto [rows, columns] =
      product.transposed ? std::pair(product.a.columns, product.a.rows) : std::pair(product.a.rows, product.a.columns);
  fail(InvalidValue, say("%1 has %2 values, but op(A) is %3 × %4, so it needs %5.", name, grouped(vector.count),
                         grouped(rows), grouped(columns), grouped(needed)));
}

void requireAlgorithm(int algorithm) {
  if (algorithm < 0 || algorithm > 6)
    fail(InvalidValue, say("%1 is %2, which is no %3.", "alg", algorithm, "cusparseSpMVAlg_t"));
  if (algorithm != 0 && algorithm != 2 && algorithm != 3)
    fail(InvalidValue, say("Its algorithm is for another format than compressed rows."));
}

/// The three functions of a product take the same arguments, but for the last.
template <class Then>
void addProductFunction(Functions& functions, const std::shared_ptr<Library>& library, std::string name, Then then) {
  functions.add(std::move(name), [=](Caller& caller, Address handle, int operation, Address alpha, Address a, Address x,
                                     Address beta, Address y, int sumCode, int algorithm, Address last) {
    const Handle& settings = objectOf(library->handles, "handle", handle);
    if (operation < 0 || operation > 2)
      fail(InvalidValue, say("%1 is %2, which is no %3.", "opA", operation, "cusparseOperation_t"));
    if (operation == 2) fail(InvalidValue, say("Only a complex matrix can be conjugated."));
    SparseProduct product{objectOf(library->matrices, "matA", a), objectOf(library->vectors, "vecX", x),
                          objectOf(library->vectors, "vecY", y), operation != 0};
    requirePointer("alpha", alpha);
    requirePointer("beta", beta);
    requireAlgorithm(algorithm);
    requireLength("vecX", product.x, product.transposed ? product.a.rows : product.a.columns, product);
    requireLength("vecY", product.y, product.transposed ? product.a.columns : product.a.rows, product);
    const DataType sums = cublas::typeOf(sumCode);
    requireTypes(product, sums);
    const auto factor = [&](const char* named, Address at) {
      if (settings.pointerMode != 0) return cublas::Factor{named, sums, at};
      return cublas::Factor{named, sums, 0,
                            sums == DataType::F64 ? readValue<double>(caller, at) : readValue<float>(caller, at)};
    };
    product.alpha = factor("alpha", alpha);
    product.beta = factor("beta", beta);
    then(caller, settings.stream, product, last);
  });
}

void addProducts(Functions& functions, const std::shared_ptr<Library>& library) {
  // It uses none, but the real one asks for some, and programs allocate what they are told.
  constexpr std::uint64_t kWorkspaceBytes = 16;
  addProductFunction(functions, library, "cusparseSpMV_bufferSize",
                     [=](Caller& caller, Address, const SparseProduct&, Address to) {
                       give(caller, "bufferSize", to, +kWorkspaceBytes);
                     });
  addProductFunction(functions, library, "cusparseSpMV_preprocess",
                     [](Caller&, Address, const SparseProduct&, Address) {});
  addProductFunction(functions, library, "cusparseSpMV",
                     [](Caller& caller, Address stream, const SparseProduct& product, Address workspace) {
                       requirePointer("externalBuffer", workspace);
                       if (!caller.enqueue(stream, product)) fail(ExecutionFailed, whyWorkFailed());
                     });
}

void addMatrices(Functions& functions, const std::shared_ptr<Library>& library) {
  const auto create = [=](Caller& caller, Address to, std::int64_t rows, std::int64_t columns, std::int64_t entries,
                          Address starts, Address indices, Address values, int startCode, int indexCode, int base,
                          int valueCode) {
    const DataType startType = indexTypeOf("csrRowOffsetsType", startCode),
                   indexType = indexTypeOf("csrColIndType", indexCode);
    requireWithin("idxBase", base, 1);
    if (startType != indexType) fail(NotSupported, say("Its offsets and its columns must be of one type."));
    const std::int64_t most =
        (indexType == DataType::I32 ? std::numeric_limits<int>::max() : std::numeric_limits<std::int64_t>::max() - 1) -
        base;
    requireWithin("rows", rows, most);
    requireWithin("cols", columns, most);
    requireWithin("nnz", entries, std::min(most, saturatingProduct({rows, columns})));
    const SparseMatrix matrix{rows,
                              columns,
                              base,
                              {startType, starts, rows == 0 ? 0 : rows + 1},
                              {indexType, indices, entries},
                              {cublas::typeOf(valueCode), values, entries}};
    give(caller, "spMatDescr", to, library->matrices.add(matrix));
  };
  functions.add("cusparseCreateCsr", create);
  functions.add("cusparseCreateConstCsr", create);
  functions.add("cusparseDestroySpMat", [=](Caller&, Address matrix) {
    if (matrix != 0) objectOf(library->matrices, "spMatDescr", matrix);
    library->matrices.erase(matrix);
  });
  functions.add("cusparseSpMatSetValues", [=](Caller&, Address matrix, Address values) {
    objectOf(library->matrices, "spMatDescr", matrix).values.address = values;
  });
  functions.add("cusparseSpMatGetValues", [=](Caller& caller, Address matrix, Address to) {
    give(caller, "values", to, objectOf(library->matrices, "spMatDescr", matrix).values.address);
  });
  functions.add("cusparseSpMatGetSize",
                [=](Caller& caller, Address descriptor, Address rows, Address columns, Address entries) {
                  const SparseMatrix& matrix = objectOf(library->matrices, "spMatDescr", descriptor);
                  give(caller, "rows", rows, matrix.rows);
                  give(caller, "cols", columns, matrix.columns);
                  give(caller, "nnz", entries, matrix.values.count);
                });
}

void addVectors(Functions& functions, const std::shared_ptr<Library>& library) {
  const auto create = [=](Caller& caller, Address to, std::int64_t size, Address values, int code) {
    requireWithin("size", size, std::numeric_limits<std::int64_t>::max());
    give(caller, "dnVecDescr", to, library->vectors.add({cublas::typeOf(code), values, size}));
  };
  functions.add("cusparseCreateDnVec", create);
  functions.add("cusparseCreateConstDnVec", create);
  functions.add("cusparseDestroyDnVec", [=](Caller&, Address vector) {
    if (vector != 0) objectOf(library->vectors, "dnVecDescr", vector);
    library->vectors.erase(vector);
  });
  functions.add("cusparseDnVecSetValues", [=](Caller&, Address vector, Address values) {
    objectOf(library->vectors, "dnVecDescr", vector).address = values;
  });
  functions.add("cusparseDnVecGetValues", [=](Caller& caller, Address vector, Address to) {
    give(caller, "values", to, objectOf(library->vectors, "dnVecDescr", vector).address);
  });
}

void addHandles(Functions& functions, const std::shared_ptr<Library>& library) {
  const auto handleOf = [=](Address handle) -> Handle& { return objectOf(library->handles, "handle", handle); };
  functions.add("cusparseCreate",
                [=](Caller& caller, Address to) { give(caller, "handle", to, library->handles.add({})); });
  functions.add("cusparseDestroy", [=](Caller&, Address handle) {
    if (handle != 0) handleOf(handle);
    library->handles.erase(handle);
  });
  functions.add("cusparseSetStream",
                [=](Caller&, Address handle, Address stream) { handleOf(handle).stream = stream; });
  functions.add("cusparseGetStream", [=](Caller& caller, Address handle, Address to) {
    give(caller, "streamId", to, handleOf(handle).stream);
  });
  functions.add("cusparseSetPointerMode", [=](Caller&, Address handle, int mode) {
    requireWithin("mode", mode, 1);
    handleOf(handle).pointerMode = mode;
  });
  functions.add("cusparseGetPointerMode", [=](Caller& caller, Address handle, Address to) {
    give(caller, "mode", to, handleOf(handle).pointerMode);
  });
  functions.add("cusparseGetErrorName",
                [](Caller& caller, int status) { return Returned{caller.keep(wordsFor(status).name)}; });
  functions.add("cusparseGetErrorString",
                [](Caller& caller, int status) { return Returned{caller.keep(wordsFor(status).meaning)}; });
}

void addAll(Functions& functions) {
  const auto library = std::make_shared<Library>();
  addHandles(functions, library);
  addMatrices(functions, library);
  addVectors(functions, library);
  addProducts(functions, library);
}

}  // namespace cusparse
}  // namespace

Family cusparseFamily() {
  return {"cusparse", cusparse::NotSupported, cusparse::ExecutionFailed,
          [](int status) { return cusparse::wordsFor(status).name; }, cusparse::addAll};
}

}  // namespace warpglass::library
