// Registering device code, launching kernels, and asking about them.
#include <algorithm>
#include <ranges>

#include "program/runtime/api/api.h"
#include "program/runtime/launching.h"

namespace warpglass::runtime {
namespace {

Address __cudaRegisterFatBinary(Call& call, Address wrapper) {
  call.leaveUnlisted();
  return call.session.kernels.addUnit(wrapper);
}

void __cudaRegisterFatBinaryEnd(Call& call, Address) { call.leaveUnlisted(); }
void __cudaUnregisterFatBinary(Call& call, Address) { call.leaveUnlisted(); }

void __cudaRegisterFunction(Call& call, Address unit, Address hostFunction, Address, Address name, int, Address,
                            Address, Address, Address, Address) {
  call.leaveUnlisted();
  call.session.kernels.addKernel(unit, hostFunction, call.readText(name));
}

void __cudaRegisterVar(Call& call, Address unit, Address hostVariable, Address, Address name, int, std::size_t, int,
                       int) {
  call.leaveUnlisted();
  call.session.kernels.addVariable(unit, hostVariable, call.readText(name));
}

void __cudaRegisterManagedVar(Call& call, Address unit, Address hostPointer, Address, Address name, int,
                              std::size_t bytes, int, int) {
  call.leaveUnlisted();
  call.session.kernels.addManagedVariable(unit, {call.readText(name), sizeFrom(bytes), hostPointer});
}

/// The host calls it before it first uses a __managed__ variable.
char __cudaInitModule(Call& call, Address unit) {
  call.leaveUnlisted();
  call.session.kernels.load(call, *call.session.kernels.unit(unit));
  return 1;
}

void launchKernel(Call& call, Address function, const LaunchShape& shape, Address arguments, Address stream,
                  bool cooperative) {
  call.entry.kind = ProgramCall::Kind::Launch;
  KernelWork work = prepareLaunch(call, function, shape, arguments, cooperative);
  submit(call, call.stream(stream), std::move(work));
}

void cudaLaunchKernel(Call& call, Address function, dim3 grid, dim3 block, Address arguments, std::size_t sharedBytes,
                      Address stream) {
  launchKernel(call, function, shapeOf(grid, block, sharedBytes), arguments, stream, false);
}

void cudaLaunchCooperativeKernel(Call& call, Address function, dim3 grid, dim3 block, Address arguments,
                                 std::size_t sharedBytes, Address stream) {
  launchKernel(call, function, shapeOf(grid, block, sharedBytes), arguments, stream, true);
}

void cudaLaunchKernelExC(Call& call, Pointer<cudaLaunchConfig_t> given, Address function, Address arguments) {
  const cudaLaunchConfig_t configuration = call.get(given);
  bool cooperative = false;
  for (const cudaLaunchAttribute& attribute :
       call.get(Pointer<cudaLaunchAttribute>{addressOf(configuration.attrs)}, configuration.numAttrs)) {
    const auto& cluster = attribute.val.clusterDim;
    if (attribute.id == cudaLaunchAttributeCooperative) cooperative = attribute.val.cooperative != 0;
    if (attribute.id == cudaLaunchAttributeClusterDimension && cluster.x * cluster.y * cluster.z > 1)
      lack(say("clusters of blocks"));
    if (attribute.id == cudaLaunchAttributeProgrammaticEvent ||
        attribute.id == cudaLaunchAttributeLaunchCompletionEvent) {
      lack(say("events that a launch itself records"));
    }
  }
  launchKernel(call, function, shapeOf(configuration.gridDim, configuration.blockDim, configuration.dynamicSmemBytes),
               arguments, addressOf(configuration.stream), cooperative);
}

void cudaGetKernel(Call& call, Pointer<Address> kernel, Address function) {
  call.set(kernel, call.session.kernels.kernel(call, function)->hostFunction);
}

void cudaFuncGetName(Call& call, Pointer<Address> name, Address function) {
  call.set(name, call.keep(call.session.kernels.kernel(call, function)->loweredName));
}

void cudaFuncGetParamInfo(Call& call, Address function, std::size_t index, Pointer<std::size_t> offset,
                          Pointer<std::size_t> bytes) {
  const auto& parameters = call.session.kernels.kernel(call, function)->entry->parameters;
  // Programs count the parameters this way.
  if (index >= parameters.size()) fail(cudaErrorInvalidValue, {});
  call.set(offset, parameters[index].offset);
  call.setIfAsked(bytes, parameters[index].bytes);
}

void cudaFuncGetAttributes(Call& call, Pointer<cudaFuncAttributes> result, Address function) {
  const auto kernel = call.session.kernels.kernel(call, function);
  cudaFuncAttributes attributes{};
  attributes.sharedSizeBytes = kernel->resources.staticSharedBytes;
  for (const sim::GlobalVariable& variable : kernel->unit->module->variables()) {
    attributes.constSizeBytes += variable.constant ? variable.bytes : 0;
  }
  attributes.localSizeBytes = kernel->resources.localBytes;
  attributes.maxThreadsPerBlock = kernel->maxThreads;
  attributes.numRegs = kernel->resources.registers;
  attributes.ptxVersion = attributes.binaryVersion = call.session.limits().computeCapability;
  attributes.maxDynamicSharedSizeBytes = static_cast<int>(kernel->maxDynamicSharedBytes);
  attributes.preferredShmemCarveout = kernel->sharedCarveout;
  call.set(result, attributes);
}

void cudaFuncSetAttribute(Call& call, Address function, int attribute, int value) {
  Kernel& kernel = *call.session.kernels.kernel(call, function);
  if (attribute == cudaFuncAttributePreferredSharedMemoryCarveout) {
    if (value < -1 || value > 100) fail(cudaErrorInvalidValue, say("%1 is no percentage.", value));
    kernel.sharedCarveout = value;
  } else if (attribute == cudaFuncAttributeMaxDynamicSharedMemorySize) {
    const std::int64_t most = call.session.limits().sharedBytesPerBlock - kernel.entry->staticSharedBytes;
    if (value < 0 || value > most) {
      fail(cudaErrorInvalidValue,
           say("A block asks for %1 bytes of dynamic shared memory, and may have %2.", grouped(value), grouped(most)),
           say("Use smaller tiles."));
    }
    kernel.maxDynamicSharedBytes = value;
  } else {
    lack(say("clusters of blocks"));
  }
}

void cudaFuncSetCacheConfig(Call& call, Address function, int) { call.session.kernels.kernel(call, function); }
void cudaFuncSetSharedMemConfig(Call& call, Address function, int) { call.session.kernels.kernel(call, function); }

void cudaOccupancyMaxActiveBlocksPerMultiprocessor(Call& call, Pointer<int> blocks, Address function, int threads,
                                                   std::size_t sharedBytes) {
  const auto kernel = call.session.kernels.kernel(call, function);
  if (threads <= 0) fail(cudaErrorInvalidValue, say("Its blocks have no threads."));
  const LaunchShape shape{.block = {threads}, .sharedBytes = sizeFrom(sharedBytes)};
  const bool fits = threads <= kernel->maxThreads && shape.sharedBytes <= kernel->maxDynamicSharedBytes;
  call.set(blocks, fits ? residentBlocks(*kernel, shape, call.session.limits()) : 0);
}

void cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(Call& call, Pointer<int> blocks, Address function,
                                                            int threads, std::size_t sharedBytes, unsigned) {
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(call, blocks, function, threads, sharedBytes);
}

void cudaOccupancyAvailableDynamicSMemPerBlock(Call& call, Pointer<std::size_t> bytes, Address function, int blocks,
                                               int threads) {
  const auto kernel = call.session.kernels.kernel(call, function);
  const auto fits = [&](std::int64_t sharedBytes) {
    return residentBlocks(*kernel, {.block = {threads}, .sharedBytes = sharedBytes}, call.session.limits()) >= blocks;
  };
  if (blocks <= 0 || threads <= 0 || !fits(0))
    fail(cudaErrorInvalidValue, say("A multiprocessor cannot hold %1 blocks of %2 threads.", blocks, threads));
  const auto sizes = std::views::iota(std::int64_t{0}, kernel->maxDynamicSharedBytes + 1);
  call.set(bytes, std::ranges::partition_point(sizes, fits) - sizes.begin() - 1);
}

}  // namespace

void addKernelFunctions(Functions& functions) {
  WARPGLASS_SERVE(__cudaRegisterFatBinary, kAlsoAfterFault);
  WARPGLASS_SERVE(__cudaRegisterFatBinaryEnd, kAlsoAfterFault);
  WARPGLASS_SERVE(__cudaUnregisterFatBinary, kAlsoAfterFault);
  WARPGLASS_SERVE(__cudaRegisterFunction, kAlsoAfterFault);
  WARPGLASS_SERVE(__cudaRegisterVar, kAlsoAfterFault);
  WARPGLASS_SERVE(__cudaRegisterManagedVar, kAlsoAfterFault);
  WARPGLASS_SERVE(__cudaInitModule, kAlsoAfterFault);
  functions.add<decltype(::__cudaLaunchKernel), cudaLaunchKernel>("__cudaLaunchKernel");
  WARPGLASS_SERVE(cudaLaunchKernel);
  WARPGLASS_SERVE(cudaLaunchCooperativeKernel);
  WARPGLASS_SERVE(cudaLaunchKernelExC);
  WARPGLASS_SERVE(cudaGetKernel);
  functions.add<decltype(::cudaGetFuncBySymbol), cudaGetKernel>("cudaGetFuncBySymbol");
  WARPGLASS_SERVE(cudaFuncGetName);
  WARPGLASS_SERVE(cudaFuncGetParamInfo);
  WARPGLASS_SERVE(cudaFuncGetAttributes);
  WARPGLASS_SERVE(cudaFuncSetAttribute);
  WARPGLASS_SERVE(cudaFuncSetCacheConfig);
  WARPGLASS_SERVE(cudaFuncSetSharedMemConfig);
  WARPGLASS_SERVE(cudaOccupancyMaxActiveBlocksPerMultiprocessor);
  WARPGLASS_SERVE(cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags);
  WARPGLASS_SERVE(cudaOccupancyAvailableDynamicSMemPerBlock);
}

}  // namespace warpglass::runtime
