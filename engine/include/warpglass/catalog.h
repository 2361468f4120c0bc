// The operations as data. Forms, help and sweeps follow from this, so no client holds an operation's name.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "warpglass/device.h"
#include "warpglass/experiment.h"

namespace warpglass {

struct ParameterInfo {
  enum class Kind { Size, Integer, Real, Choice };  ///< A size is an integer that makes the problem larger.
  std::string name;
  Kind kind = Kind::Size;
  Text help;
  std::optional<Value> byDefault;  ///< None where it follows from the others, as a leading dimension does.
  std::int64_t minimum = 1;        ///< For sizes and integers.
  std::vector<std::string> choices;
  Text label;                        ///< Neighbours with one label share a row of the form: "m, n, k".
  bool advanced = false;             ///< Folded away in the form until asked for.
  std::vector<std::string> onlyFor;  ///< The implementations that it matters to; empty for all.

  WARPGLASS_FIELDS(name, kind, help, byDefault, minimum, choices, label, advanced, onlyFor)
};
WARPGLASS_NAMES(ParameterInfo::Kind, "size", "integer", "real", "choice")

enum class Library { None, Cublas, Cudnn, Cub, Cusparse };
WARPGLASS_NAMES(Library, "none", "cuBLAS", "cuDNN", "CUB", "cuSPARSE")

struct ImplementationInfo {
  std::string name;
  Text summary;
  std::vector<DataType> types;
  bool showsMistake = false;  ///< Marked † wherever it is offered.
  Library library = Library::None;
  int minimumCapability = 75;
  bool needsHopper = false;  ///< Runs on compute capability 9.0 alone, and not on the simulator.

  WARPGLASS_FIELDS(name, summary, types, showsMistake, library, minimumCapability, needsHopper)
};

struct OperationInfo {
  std::string name;
  Text title, summary;
  std::vector<ParameterInfo> parameters;
  std::vector<ImplementationInfo> implementations;
  bool libraryByDefault = false;  ///< On a GPU.

  WARPGLASS_FIELDS(name, title, summary, parameters, implementations, libraryByDefault)
};

/// The name of the parameter that chooses the element type, in the operations that have one.
constexpr const char* kTypeParameter = "dtype";

const std::vector<OperationInfo>& catalog();
/// These throw a Refusal that names the unknown word and the known ones.
const OperationInfo& findOperation(std::string_view name);
const ImplementationInfo& findImplementation(const OperationInfo& operation, std::string_view name);
const ImplementationInfo& defaultImplementation(const OperationInfo& operation, const DeviceInfo& device);

/// Empty when the implementation is available.
Text whyUnavailable(const ImplementationInfo& implementation, const DeviceInfo& device);
Text whyUnavailable(const ImplementationInfo& implementation, DataType type);
/// Whether its implementation is a call to a library.
bool namesLibrary(const Experiment& experiment);

/// The small run that the window opens on.
Experiment openingExperiment();

}  // namespace warpglass
