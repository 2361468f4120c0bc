#include "gpu/libraries.h"

#include <cuda_runtime_api.h>
#include <dlfcn.h>

#include <filesystem>

#include "compiler/toolkit.h"
#include "core/modules.h"
#include "warpglass/text.h"

namespace warpglass::gpu {
namespace {

struct ModuleInfo {
  const char *library, *file, *package, *nvidiaFile;
};

constexpr ModuleInfo kCublas{"cuBLAS", "libwarpglass_cublas.so", "libcublas-dev",
                             CUDART_VERSION >= 13000 ? "libcublas.so.13" : "libcublas.so.12"};
constexpr ModuleInfo kCudnn{"cuDNN", "libwarpglass_cudnn.so", "libcudnn-dev", "libcudnn.so.9"};
constexpr ModuleInfo kCub{"CUB", "libwarpglass_cub.so", "cuda-cccl", nullptr};
constexpr ModuleInfo kCusparse{"cuSPARSE", "libwarpglass_cusparse.so", "libcusparse-dev", "libcusparse.so.12"};

std::filesystem::path findModule(const ModuleInfo& module) {
  if (const auto file = findModuleFile(module.file)) return *file;
  throw Refusal(
      say("This Warpglass was built without %1: it has no %2. Install %1 (%3 on conda-forge) and build again.",
          module.library, module.file, module.package),
      Culprit::Implementation);
}

template <class Interface>
Interface& load(const ModuleInfo& module, const char* symbol) {
  const std::filesystem::path file = findModule(module);
  // The loader alone would not look in a conda environment, or under CUDA_HOME.
  const auto library = module.nvidiaFile ? findToolkitLibrary(module.nvidiaFile) : std::nullopt;
  if (library) dlopen(library->c_str(), RTLD_NOW | RTLD_LOCAL);
  void* loaded = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* entry = loaded ? dlsym(loaded, symbol) : nullptr;
  if (entry == nullptr) {
    throw Refusal(say("%1 could not be loaded (%2). Install it (%3 on conda-forge), or add its folder to "
                      "LD_LIBRARY_PATH.",
                      module.library, dlerror(), module.package),
                  Culprit::Implementation);
  }
  return *reinterpret_cast<Interface* (*)()>(entry)();
}

}  // namespace

Blas& blas() {
  static Blas& loaded = load<Blas>(kCublas, "warpglassBlas");
  return loaded;
}

BlasOffers& blasOffers() {
  static BlasOffers& loaded = load<BlasOffers>(kCublas, "warpglassBlasOffers");
  return loaded;
}

Dnn& dnn() {
  static Dnn& loaded = load<Dnn>(kCudnn, "warpglassDnn");
  return loaded;
}

DnnOffers& dnnOffers() {
  static DnnOffers& loaded = load<DnnOffers>(kCudnn, "warpglassDnnOffers");
  return loaded;
}

Cub& cub() {
  static Cub& loaded = load<Cub>(kCub, "warpglassCub");
  return loaded;
}

Sparse& sparse() {
  static Sparse& loaded = load<Sparse>(kCusparse, "warpglassSparse");
  return loaded;
}

}  // namespace warpglass::gpu
