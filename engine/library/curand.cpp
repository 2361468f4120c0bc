// cuRAND's host API, through that library's own generators for the CPU, which give the numbers of a GPU.
#include <dlfcn.h>

#include <algorithm>
#include <memory>
#include <vector>

#include "compiler/toolkit.h"
#include "library/functions.h"

namespace warpglass::library {
namespace curand {
namespace {

enum Status { NotInitialized = 101, LengthNotMultiple = 105, LaunchFailure = 201, InternalError = 999 };
constexpr int kFirstQuasi = 200;
constexpr std::int64_t kMostForHostBytes = std::int64_t{1} << 30;

std::string_view nameOfStatus(int status) {
  static const std::map<int, std::string_view> names{{0, "CURAND_STATUS_SUCCESS"},
                                                     {101, "CURAND_STATUS_NOT_INITIALIZED"},
                                                     {102, "CURAND_STATUS_ALLOCATION_FAILED"},
                                                     {103, "CURAND_STATUS_TYPE_ERROR"},
                                                     {104, "CURAND_STATUS_OUT_OF_RANGE"},
                                                     {105, "CURAND_STATUS_LENGTH_NOT_MULTIPLE"},
                                                     {201, "CURAND_STATUS_LAUNCH_FAILURE"},
                                                     {203, "CURAND_STATUS_INITIALIZATION_FAILED"}};
  const auto found = names.find(status);
  return found == names.end() ? "CURAND_STATUS_INTERNAL_ERROR" : found->second;
}

void check(int status, Text why = say("cuRAND does not take these arguments for this generator.")) {
  if (status != 0) throw Rejection{Answer::Kind::Failure, status, std::move(why)};
}

/// Calls the real library's function.
template <class... Argument>
int callReal(const std::string& name, Argument... argument) {
  static void* const library = [] {
    const auto file = findToolkitLibrary("libcurand.so.10");
    return dlopen(file ? file->c_str() : "libcurand.so.10", RTLD_NOW | RTLD_LOCAL);
  }();
  void* function = library ? dlsym(library, name.c_str()) : nullptr;
  if (!function) lack(say("It needs cuRAND's own library (libcurand on conda-forge), which was not found."));
  return reinterpret_cast<int (*)(Argument...)>(function)(argument...);
}

struct Generator {
  std::shared_ptr<void> real;
  bool isQuasi = false, forHost = false;
  Address stream = 0;
};
using Library = Handles<Generator>;

Generator& generatorOf(Library& library, Address handle) {
  Generator* found = library.find(handle);
  if (!found) throw Rejection{Answer::Kind::Failure, NotInitialized, whyNoObject("generator", handle)};
  return *found;
}

template <class... Parameter>
void addGenerating(Functions& functions, const std::shared_ptr<Library>& library, const std::string& name,
                   std::int64_t bytesEach) {
  functions.add(name, [=](Caller& caller, Address handle, Address to, std::uint64_t asked, Parameter... parameter) {
    const Generator generator = generatorOf(*library, handle);
    const auto count = static_cast<std::int64_t>(std::min<std::uint64_t>(asked, kSaturated));
    const std::int64_t bytes = saturatingProduct({count, bytesEach});
    // In pieces, so that Stop is answered. A quasirandom generator lays out its dimensions by the length of a call.
    const auto generate = [=](std::byte* first, const Context& context) {
      const std::int64_t piece = generator.isQuasi ? count : 1 << 20;
      int status = 0;
      for (std::int64_t done = 0; done < count && status == 0; done += piece) {
        context.throwIfStopped();
        status =
            callReal(name, generator.real.get(), first + done * bytesEach, std::min(piece, count - done), parameter...);
      }
      return status;
    };
    if (sizeof...(Parameter) == 2 && !generator.isQuasi && count % 2 != 0) {
      check(LengthNotMultiple, say("Normal numbers come in pairs, and %1 is odd.", grouped(count)));
    }
    if (count == 0) return;
    if (generator.forHost) {
      if (bytes > kMostForHostBytes) lack(say("It asks for more than %1 at once.", byteSize(kMostForHostBytes)));
      std::vector<std::byte> numbers(bytes);
      check(generate(numbers.data(), {}));
      return caller.write(to, numbers);
    }
    // Unless it is captured, work runs as it is queued, so what the real library says of it is known in time.
    const auto status = std::make_shared<int>(0);
    const Operand output{
        "outputPtr", Operand::Use::Write, to, bytesEach, bytes, 1, bytes, say("%1 values", grouped(count))};
    if (!caller.enqueue(generator.stream,
                        [=](Device& device) { *status = generate(device.reach(output), device.context()); })) {
      check(LaunchFailure, whyWorkFailed());
    }
    check(*status);
  });
}

template <class Value>
void addSetting(Functions& functions, const std::shared_ptr<Library>& library, const std::string& name) {
  functions.add(name, [=](Caller&, Address handle, Value value) {
    check(callReal(name, generatorOf(*library, handle).real.get(), value));
  });
}

/// The tables with which kernels set up Sobol generators. The program gets copies, which last as the library's do.
template <class Word>
void addSobolTables(Functions& functions) {
  constexpr std::size_t kDimensions = 20'000, kBits = 8 * sizeof(Word);
  const auto give = [](Caller& caller, Address to, const Word* table, std::size_t words) {
    writeValue(caller, to, caller.keep({reinterpret_cast<const char*>(table), words * sizeof(Word)}));
  };
  const std::string vectors = "curandGetDirectionVectors" + std::to_string(kBits);
  functions.add(vectors, [=](Caller& caller, Address to, int set) {
    const Word* table = nullptr;
    check(callReal(vectors, &table, set), say("%1 is no set of direction vectors of %2 bits.", set, 8 * sizeof(Word)));
    give(caller, to, table, kDimensions * kBits);
  });
  const std::string constants = "curandGetScrambleConstants" + std::to_string(kBits);
  functions.add(constants, [=](Caller& caller, Address to) {
    const Word* table = nullptr;
    check(callReal(constants, &table));
    give(caller, to, table, kDimensions);
  });
}

void addAll(Functions& functions) {
  const auto library = std::make_shared<Library>(7);
  for (const bool forHost : {false, true}) {
    functions.add(
        forHost ? "curandCreateGeneratorHost" : "curandCreateGenerator", [=](Caller& caller, Address to, int kind) {
          void* real = nullptr;
          check(callReal("curandCreateGeneratorHost", &real, kind));
          const std::shared_ptr<void> owned(real, [](void* unused) { callReal("curandDestroyGenerator", unused); });
          writeValue(caller, to, library->add({owned, kind >= kFirstQuasi, forHost}));
        });
  }
  functions.add("curandDestroyGenerator", [=](Caller&, Address handle) {
    generatorOf(*library, handle);
    library->erase(handle);
  });
  functions.add("curandSetStream",
                [=](Caller&, Address handle, Address stream) { generatorOf(*library, handle).stream = stream; });
  functions.add("curandGenerateSeeds", [=](Caller&, Address handle) {
    check(callReal("curandGenerateSeeds", generatorOf(*library, handle).real.get()));
  });
  functions.add("curandGetVersion", [](Caller& caller, Address to) {
    int version = 0;
    check(callReal("curandGetVersion", &version));
    writeValue(caller, to, version);
  });
  functions.add("curandGetProperty", [](Caller& caller, int property, Address to) {
    int value = 0;
    check(callReal("curandGetProperty", property, &value), say("%1 is no property of a library.", property));
    writeValue(caller, to, value);
  });
  addSobolTables<std::uint32_t>(functions);
  addSobolTables<std::uint64_t>(functions);
  addSetting<std::uint64_t>(functions, library, "curandSetPseudoRandomGeneratorSeed");
  addSetting<std::uint64_t>(functions, library, "curandSetGeneratorOffset");
  addSetting<int>(functions, library, "curandSetGeneratorOrdering");
  addSetting<unsigned>(functions, library, "curandSetQuasiRandomGeneratorDimensions");

  addGenerating(functions, library, "curandGenerate", 4);
  addGenerating(functions, library, "curandGenerateLongLong", 8);
  addGenerating(functions, library, "curandGenerateUniform", 4);
  addGenerating(functions, library, "curandGenerateUniformDouble", 8);
  addGenerating<double>(functions, library, "curandGeneratePoisson", 4);
  for (const std::string name : {"curandGenerateNormal", "curandGenerateLogNormal"}) {
    addGenerating<float, float>(functions, library, name, 4);
    addGenerating<double, double>(functions, library, name + "Double", 8);
  }
}

}  // namespace
}  // namespace curand

Family curandFamily() {
  return {"curand", curand::InternalError, curand::LaunchFailure, curand::nameOfStatus, curand::addAll};
}

}  // namespace warpglass::library
