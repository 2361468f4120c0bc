#include "gpu/library_kernels.h"

#include <cuda.h>

#include "core/demangle.h"

namespace warpglass::gpu {
namespace {

Graph capture(Action& action, cudaStream_t stream) {
  check(cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed), "cudaStreamBeginCapture");
  bool complete = true;
  try {
    action.enqueue(stream);
  } catch (const Refusal&) {
    complete = false;  // The same call has just run, so it is the capture that the library objects to.
  }
  cudaGraph_t captured = nullptr;
  if (cudaStreamEndCapture(stream, &captured) != cudaSuccess) cudaGetLastError();
  Graph graph(captured);
  return complete ? std::move(graph) : nullptr;
}

// The runtime describes only the kernels that were registered with it, so these go to the driver.
std::optional<LaunchInfo> describe(cudaGraphNode_t node) {
  static const auto getParameters = driverFunction<decltype(&cuGraphKernelNodeGetParams)>("cuGraphKernelNodeGetParams");
  static const auto getFunction = driverFunction<decltype(&cuKernelGetFunction)>("cuKernelGetFunction");
  static const auto getName = driverFunction<decltype(&cuFuncGetName)>("cuFuncGetName");
  static const auto getAttribute = driverFunction<decltype(&cuFuncGetAttribute)>("cuFuncGetAttribute");

  CUDA_KERNEL_NODE_PARAMS launch{};
  const char* name = nullptr;
  if (getParameters(node, &launch) != CUDA_SUCCESS) return std::nullopt;
  if (launch.func == nullptr && getFunction(&launch.func, launch.kern) != CUDA_SUCCESS) return std::nullopt;
  if (getName(&name, launch.func) != CUDA_SUCCESS) return std::nullopt;
  const auto attribute = [&](CUfunction_attribute which) {
    int value = 0;
    getAttribute(&value, which, launch.func);
    return value;
  };
  return LaunchInfo{.name = plainName(name),
                    .shape = {{launch.gridDimX, launch.gridDimY, launch.gridDimZ},
                              {launch.blockDimX, launch.blockDimY, launch.blockDimZ},
                              launch.sharedMemBytes},
                    .resources = {attribute(CU_FUNC_ATTRIBUTE_NUM_REGS), attribute(CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES),
                                  attribute(CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES)},
                    .fromLibrary = true};
}

}  // namespace

std::vector<LaunchInfo> kernelsBehind(Action& action, cudaStream_t stream) {
  const Graph graph = capture(action, stream);
  if (!graph) return {};
  std::size_t count = 0;
  check(cudaGraphGetNodes(graph.get(), nullptr, &count), "cudaGraphGetNodes");
  std::vector<cudaGraphNode_t> nodes(count);
  if (count > 0) check(cudaGraphGetNodes(graph.get(), nodes.data(), &count), "cudaGraphGetNodes");

  std::vector<LaunchInfo> launches;
  for (cudaGraphNode_t node : nodes) {
    cudaGraphNodeType type{};
    check(cudaGraphNodeGetType(node, &type), "cudaGraphNodeGetType");
    if (type != cudaGraphNodeTypeKernel) continue;
    if (auto launch = describe(node)) launches.push_back(std::move(*launch));
  }
  return launches;
}

}  // namespace warpglass::gpu
