// Checking a cuBLAS call's arguments, and finding its operands.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "core/strings.h"
#include "library/cublas.h"

namespace warpglass::library::cublas {
namespace {

std::byte* reachNumber(Device& device, std::string name, Operand::Use use, Address address, std::int64_t bytes) {
  return device.reach({std::move(name), use, address, bytes, bytes, 1, bytes, say("one value")});
}

std::string lowerCase(std::string text) {
  for (char& letter : text) letter = static_cast<char>(std::tolower(letter));
  return text;
}

}  // namespace

void fail(Status status, Text why) {
  throw Rejection{status == NotSupported ? Answer::Kind::NotSupported : Answer::Kind::Failure, status, std::move(why)};
}

DataType typeOf(int code) {
  static const std::map<int, DataType> known{{0, DataType::F32}, {1, DataType::F64},  {2, DataType::F16},
                                             {3, DataType::I8},  {10, DataType::I32}, {14, DataType::BF16}};
  const auto found = known.find(code);
  if (found == known.end()) lack(say("Its cudaDataType %1 is none of f16, bf16, f32, f64, i8 and i32.", code));
  return found->second;
}

Handle& handleOf(Library& library, Address handle) {
  Handle* found = library.find(handle);
  if (!found) fail(NotInitialized, whyNoObject("handle", handle));
  return *found;
}

double Factor::on(Device& device) const {
  return onDevice == 0 ? value : loadValue(type, reachNumber(device, name, Operand::Use::Read, onDevice, sizeOf(type)));
}

std::byte* Stored::start(Device& device, Operand::Use use) const {
  if (rows == 0 || columns == 0) return nullptr;
  const std::int64_t bytes = sizeOf(type), pitchBytes = std::abs(std::int64_t{step}) * bytes;
  Operand operand{name, use, address, bytes, rows * bytes, columns, pitchBytes};
  if (isVector) {
    operand.rowBytes = bytes;
    operand.rows = step == 0 ? 1 : rows;
  }
  if (operand.rows == 1 || operand.rowBytes == pitchBytes) {
    operand.rowBytes = operand.pitchBytes = operand.spanBytes();
    operand.rows = 1;
  }
  operand.shape = isVector ? say("%1 values of %2 with %3 = %4", grouped(rows), nameOf(type), stepName, step)
                           : say("%1 × %2 values of %3 with %4 = %5", rows, columns, nameOf(type), stepName, step);
  return device.reach(operand);
}

Matrix Stored::on(Device& device, Operand::Use use) const {
  std::byte* bytes = start(device, use);
  if (isVector) return Matrix::vector(type, bytes, rows, bytes ? step : 0);
  return Matrix::columnMajor(type, bytes, rows, columns, step).transposed(transposed);
}

Matrix Stored::scaledBy(double factor, Device& device) const {
  return factor == 0 ? Matrix{} : on(device, Operand::Use::Read);
}

Stored Batch::member(Stored all, int index, Device& device) const {
  device.context().throwIfStopped();
  if (ofPointers) {
    all.name += fmt::format("array[{}]", index);
    const Address place = all.address + index * sizeof(Address);
    std::memcpy(&all.address, reachNumber(device, "&" + all.name, Operand::Use::Read, place, sizeof(Address)),
                sizeof(Address));
  } else if (index > 0) {
    all.address += static_cast<Address>(stride) * index * sizeOf(all.type);
    all.name += fmt::format(" + {0} * stride{1}", index, all.name);
  }
  return all;
}

Routine::Routine(Library& library, Caller& caller, Address handle, DataType type, std::string name)
    : caller_(caller), handle_(handleOf(library, handle)), type_(type), name_(std::move(name)) {}

void Routine::reject(int number, Text why) const {
  // The library complains on the program's output too, for most routines.
  std::string routine(Libraries::spelt(name_));
  if (!routine.ends_with("Ex") && !contains(routine, "gemv") && !contains(routine, "symv")) {
    if (!routine.ends_with("Batched")) {
      for (char& letter : routine) letter = static_cast<char>(std::toupper(letter));
    }
    caller_.print(fmt::format(" ** On entry to {:6} parameter number {} had an illegal value\n", routine, number));
  }
  fail(InvalidValue, std::move(why));
}

bool Routine::isTransposed(int number, const char* name, int operation) const {
  if (operation < 0 || operation > 2)
    reject(number, say("%1 is %2, which is no %3.", name, operation, "cublasOperation_t"));
  return operation != 0;
}

bool Routine::isUpper(int number, int fill) const {
  if (fill != 0 && fill != 1) reject(number, say("%1 is %2, which is no %3.", "uplo", fill, "cublasFillMode_t"));
  return fill != 0;
}

bool Routine::isRight(int number, int side) const {
  if (side != 0 && side != 1) reject(number, say("%1 is %2, which is no %3.", "side", side, "cublasSideMode_t"));
  return side != 0;
}

bool Routine::isUnit(int number, int diagonal) const {
  if (diagonal != 0 && diagonal != 1)
    reject(number, say("%1 is %2, which is no %3.", "diag", diagonal, "cublasDiagType_t"));
  return diagonal != 0;
}

void Routine::requireSize(int number, const char* name, int size) const {
  if (size < 0) reject(number, say("%1 is %2, and cannot be negative.", name, size));
}

Stored Routine::matrix(int number, const char* name, Address address, int rows, int columns, int leading,
                       bool transposed) const {
  if (transposed) std::swap(rows, columns);
  std::string stepName = "ld" + lowerCase(name);
  if (leading < std::max(rows, 1)) {
    reject(number, say("%1 = %2 is too small: %3 is stored column by column as %4 × %5, so %1 must be at least %4.",
                       stepName, leading, name, std::max(rows, 1), columns));
  }
  return {name, std::move(stepName), type_, address, rows, columns, leading, false, transposed};
}

Stored Routine::vector(int number, const char* name, Address address, int elements, int increment) const {
  std::string stepName = std::string("inc") + name;
  if (number != 0 && increment == 0) {
    reject(number, say("%1 cannot be 0: every element of %2 would lie in one place.", stepName, name));
  }
  return {name, std::move(stepName), type_, address, std::max(elements, 0), 1, increment, true};
}

Factor Routine::factor(const char* name, Address address, DataType type) const {
  if (address == 0) fail(InvalidValue, say("%1 is null.", name));
  if (handle_.scalarsOnDevice()) return {name, type, address};
  std::array<std::byte, sizeof(double)> bytes{};
  caller_.read(address, std::span(bytes).first(sizeOf(type)));
  return {name, type, 0, loadValue(type, bytes.data())};
}

void Routine::enqueue(Work work) const {
  if (!caller_.enqueue(handle_.stream, std::move(work))) fail(ExecutionFailed, whyWorkFailed());
}

void Routine::deliver(Address result, DataType type, std::function<double(Device&)> compute) const {
  if (result == 0) fail(InvalidValue, say("%1 is null.", "result"));
  if (handle_.scalarsOnDevice()) {
    return enqueue([=, compute = std::move(compute)](Device& device) {
      const double value = compute(device);
      storeValue(type, reachNumber(device, "result", Operand::Use::Write, result, sizeOf(type)), value);
    });
  }
  const auto bytes = std::make_shared<std::array<std::byte, sizeof(double)>>();
  enqueue([=, compute = std::move(compute)](Device& device) { storeValue(type, bytes->data(), compute(device)); });
  if (!caller_.wait(handle_.stream)) fail(ExecutionFailed, whyWorkFailed());
  caller_.write(result, std::span(*bytes).first(sizeOf(type)));
}

}  // namespace warpglass::library::cublas
