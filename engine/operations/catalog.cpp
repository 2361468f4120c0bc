#include "warpglass/catalog.h"

#include <algorithm>

#include "core/strings.h"
#include "operations/operation.h"

namespace warpglass {
namespace operations {
namespace {

const std::vector<Operation>& allOperations() {
  static const std::vector<Operation> all = [] {
    std::vector<Operation> listed{vectorAdd(), matrixAdd(), pitched2d(), pitched3d(),   symbols(),   matmul(),
                                  gemm(),      geam(),      gemv(),      gemmStreams(), transpose(), reduce(),
                                  scan(),      histogram(), stencil(),   softmax(),     spmv(),      conv()};
    for (Operation& operation : listed) {
      for (const Implementation& each : operation.implementations) operation.info.implementations.push_back(each.info);
    }
    return listed;
  }();
  return all;
}

}  // namespace

const Operation& operationNamed(std::string_view name) {
  return allOperations()[&findOperation(name) - catalog().data()];
}

std::vector<DataType> allTypes() {
  return {DataType::F32, DataType::F64, DataType::F16, DataType::BF16, DataType::I32};
}

std::vector<DataType> floatTypes() { return {DataType::F32, DataType::F64, DataType::F16, DataType::BF16}; }

Implementation sound(std::string name, Text summary, std::function<void(Planning&)> plan, std::vector<DataType> types) {
  return {{std::move(name), std::move(summary), std::move(types)}, std::move(plan)};
}

Implementation mistaken(std::string name, Text summary, std::function<void(Planning&)> plan,
                        std::vector<DataType> types) {
  return {{std::move(name), std::move(summary), std::move(types), true}, std::move(plan)};
}

Implementation fromLibrary(Library library, std::string name, Text summary, std::function<void(Planning&)> plan,
                           std::vector<DataType> types) {
  return {{std::move(name), std::move(summary), std::move(types), false, library}, std::move(plan)};
}

}  // namespace operations

const std::vector<OperationInfo>& catalog() {
  static const std::vector<OperationInfo> infos = [] {
    std::vector<OperationInfo> listed;
    for (const operations::Operation& operation : operations::allOperations()) listed.push_back(operation.info);
    return listed;
  }();
  return infos;
}

const OperationInfo& findOperation(std::string_view name) {
  const auto found = std::ranges::find(catalog(), name, &OperationInfo::name);
  if (found != catalog().end()) return *found;
  throw Refusal(say("There is no operation “%1”. Choose from: %2.", name, listOf(catalog(), &OperationInfo::name)),
                Culprit::Operation);
}

const ImplementationInfo& findImplementation(const OperationInfo& operation, std::string_view name) {
  const auto found = std::ranges::find(operation.implementations, name, &ImplementationInfo::name);
  if (found != operation.implementations.end()) return *found;
  throw Refusal(say("%1 has no implementation “%2”. Choose from: %3.", operation.name, name,
                    listOf(operation.implementations, &ImplementationInfo::name)),
                Culprit::Implementation);
}

const ImplementationInfo& defaultImplementation(const OperationInfo& operation, const DeviceInfo& device) {
  if (operation.libraryByDefault && device.isGpu()) {
    for (const ImplementationInfo& each : operation.implementations) {
      if (each.library != Library::None && whyUnavailable(each, device).empty()) return each;
    }
  }
  return operation.implementations.front();
}

Text whyUnavailable(const ImplementationInfo& implementation, const DeviceInfo& device) {
  const int capability = device.limits.computeCapability;
  const auto dotted = [](int digits) { return std::to_string(digits / 10) + "." + std::to_string(digits % 10); };
  if (implementation.needsHopper && (!device.isGpu() || capability != 90)) {
    return say("%1 needs a Hopper GPU (compute capability 9.0), such as an H100.", implementation.name);
  }
  if (capability < implementation.minimumCapability) {
    return say("%1 needs a GPU of compute capability %2 or more, and %3 has %4.", implementation.name,
               dotted(implementation.minimumCapability), device.name, dotted(capability));
  }
  return {};
}

Text whyUnavailable(const ImplementationInfo& implementation, DataType type) {
  if (std::ranges::find(implementation.types, type) != implementation.types.end()) return {};
  return say("%1 has no version for %2. Its types are: %3.", implementation.name, nameOf(type),
             listOf(implementation.types, nameOf<DataType>));
}

bool namesLibrary(const Experiment& experiment) {
  const auto operation = std::ranges::find(catalog(), experiment.operation, &OperationInfo::name);
  return operation != catalog().end() && std::ranges::any_of(operation->implementations, [&](const auto& each) {
           return each.name == experiment.implementation && each.library != Library::None;
         });
}

Experiment openingExperiment() { return {.operation = "matmul", .implementation = "naive"}; }

}  // namespace warpglass
