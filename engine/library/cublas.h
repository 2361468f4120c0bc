// What the handlers of cuBLAS's routines share: its numbers, its handles, and the checks of a call's arguments.
#pragma once

#include <memory>

#include "library/functions.h"
#include "library/matrix.h"

namespace warpglass::library::cublas {

enum Status { NotInitialized = 1, InvalidValue = 7, MappingError = 11, ExecutionFailed = 13, NotSupported = 15 };

[[noreturn]] void fail(Status status, Text why);
/// From a cudaDataType.
DataType typeOf(int code);

struct Handle {
  Address stream = 0;
  int pointerMode = 0, math = 0, atomics = 0;

  /// Any mode may come with CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION, which is 16.
  bool allowsTf32() const { return math % 16 == 3; }
  bool scalarsOnDevice() const { return pointerMode != 0; }
};
using Library = Handles<Handle>;

Handle& handleOf(Library& library, Address handle);

/// Alpha or beta. One on the host is read at the call, and one on the device when the work runs.
struct Factor {
  std::string name;
  DataType type = DataType::F32;
  Address onDevice = 0;
  double value = 0;

  double on(Device& device) const;
};

/// A matrix or a vector in device memory, as the call gave it.
struct Stored {
  std::string name, stepName;
  DataType type = DataType::F32;
  Address address = 0;
  int rows = 0, columns = 1;  ///< As it is stored.
  int step = 1;               ///< The leading dimension, or the increment.
  bool isVector = false, transposed = false;

  /// Where it begins in memory. Null if it is empty.
  std::byte* start(Device& device, Operand::Use use) const;
  /// After its transposition.
  Matrix on(Device& device, Operand::Use use) const;
  /// For an operand that this factor scales: one of 0 leaves it unread.
  Matrix scaledBy(double factor, Device& device) const;
  Matrix updated(double beta, Device& device) const {
    return on(device, beta == 0 ? Operand::Use::Write : Operand::Use::Update);
  }
};

/// How one operand of a batched call gives its matrices.
struct Batch {
  bool ofPointers = false;  ///< Its address is that of an array of pointers.
  std::int64_t stride = 0;  ///< Otherwise: in elements.

  Stored member(Stored all, int index, Device& device) const;
};

/// One call of a routine. Arguments are checked in the order and by the numbers of BLAS, which leave out the handle.
class Routine {
 public:
  Routine(Library& library, Caller& caller, Address handle, DataType type, std::string name);

  DataType type() const { return type_; }
  const Handle& handle() const { return handle_; }

  /// Each gives whether the argument is other than the first of its choices.
  bool isTransposed(int number, const char* name, int operation) const;
  bool isUpper(int number, int fill) const;
  bool isRight(int number, int side) const;
  bool isUnit(int number, int diagonal) const;
  void requireSize(int number, const char* name, int size) const;

  /// `rows` × `columns` after its transposition. Its leading dimension is argument `number`.
  Stored matrix(int number, const char* name, Address address, int rows, int columns, int leading,
                bool transposed = false) const;
  /// Its increment is argument `number`, and may be 0 only if that is 0, as in the routines of level 1 and for gemv's
  /// x.
  Stored vector(int number, const char* name, Address address, int elements, int increment) const;
  Factor factor(const char* name, Address address) const { return factor(name, address, type_); }
  Factor factor(const char* name, Address address, DataType type) const;

  void enqueue(Work work) const;
  /// Stores a number where the pointer mode says, and waits for it if that is the host.
  void deliver(Address result, DataType type, std::function<double(Device&)> compute) const;
  [[noreturn]] void reject(int number, Text why) const;

 private:
  Caller& caller_;
  Handle handle_;
  DataType type_;
  std::string name_;
};

/// Adds routines, whose handlers take a Routine in place of the Caller and the handle.
class Routines {
 public:
  Routines(Functions& functions, std::shared_ptr<Library> library)
      : functions_(functions), library_(std::move(library)) {}

  template <class Lambda>
  void add(const std::string& name, DataType type, Lambda handler) {
    addTyped(name, type, std::function(std::move(handler)));
  }
  /// In single and double precision: "gemm_v2" is cublasSgemm_v2 and cublasDgemm_v2.
  template <class Lambda>
  void addBoth(const std::string& name, Lambda handler) {
    add("S" + name, DataType::F32, handler);
    add("D" + name, DataType::F64, handler);
  }

 private:
  template <class... Parameter>
  void addTyped(const std::string& name, DataType type, std::function<void(const Routine&, Parameter...)> typed) {
    functions_.add("cublas" + name, [library = library_, name, type, typed = std::move(typed)](
                                        Caller& caller, Address handle, Parameter... values) {
      typed(Routine(*library, caller, handle, type, name), values...);
    });
  }

  Functions& functions_;
  std::shared_ptr<Library> library_;
};

void addVectorRoutines(Routines& routines);
void addGeneralRoutines(Routines& routines);
void addStructuredRoutines(Routines& routines);

}  // namespace warpglass::library::cublas
